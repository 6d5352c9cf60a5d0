#pragma once

#include "UObject/Object.h"
#include "Widgets/SWidget.h"

// Seen in: Gaea2Unreal
class IDetailsView : public SWidget
{
public:
	void SetObject(UObject* Object) { check(Object); }
};

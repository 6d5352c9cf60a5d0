#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

// Seen in: Cesium, Gaea2Unreal
class SCompoundWidget : public SWidget
{
protected:
	struct FSlot : StandIn::TSlot<FSlot>
	{
	} ChildSlot{{this, nullptr}};
};

#pragma once

#include "CoreMinimal.h"

// Seen in: public callers (ZL_HUD_Minimap.cpp)
class FWidgetStyle
{
public:
	const FLinearColor& GetColorAndOpacityTint() const { return StandInTint; }
	FLinearColor StandInTint{1, 1, 1, 1};
};

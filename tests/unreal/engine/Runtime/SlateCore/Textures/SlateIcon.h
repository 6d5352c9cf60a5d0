#pragma once

#include "Styling/SlateStyleRegistry.h"

// Seen in: Cesium
struct FSlateIcon
{
	FSlateIcon(FName Style, FName Brush) { check(FSlateStyleRegistry::StandInStyles[Style]->StandInBrushes.Contains(Brush)); }
};

#pragma once

#include "Styling/SlateStyle.h"

// Seen in: Cesium, Houdini
struct FSlateStyleRegistry
{
	static void RegisterSlateStyle(const FSlateStyleSet& Style) { StandInStyles.Add(Style.StandInName, &Style); }
	static void UnRegisterSlateStyle(const FSlateStyleSet& Style) { StandInStyles.Remove(Style.StandInName); }
	static inline TMap<FName, const FSlateStyleSet*> StandInStyles;
};

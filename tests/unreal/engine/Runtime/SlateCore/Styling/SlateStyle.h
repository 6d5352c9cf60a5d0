#pragma once

#include "Brushes/SlateImageBrush.h"

// Seen in: Cesium, Houdini
class FSlateStyleSet
{
public:
	explicit FSlateStyleSet(const FName& Name) : StandInName(Name) {}
	void Set(FName Name, FSlateImageBrush* Brush) { StandInBrushes.Add(Name, MakeShareable(Brush)); }
	FName StandInName;
	TMap<FName, TSharedPtr<FSlateImageBrush>> StandInBrushes;
};

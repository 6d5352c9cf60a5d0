#pragma once

#include "Styling/SlateBrush.h"

// Seen in: Cesium, Houdini
struct FSlateImageBrush : FSlateBrush
{
	FSlateImageBrush(const FString&, const FVector2D& Size) { ImageSize = FVector2f(Size); }
};

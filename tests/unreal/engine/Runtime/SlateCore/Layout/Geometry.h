#pragma once

#include "CoreMinimal.h"

// Seen in: public callers (ZL_HUD_Minimap.cpp)
struct FSlateRenderTransform
{
	FVector2f StandInApply(const FVector2f& Point) const { return Point * StandInScale + StandInOffset; }
	float StandInScale = 1;
	FVector2f StandInOffset{0, 0};
};

// Seen in: public callers (ZL_HUD_Minimap.cpp)
class FSlateLayoutTransform
{
public:
	explicit FSlateLayoutTransform(const FVector2f& Translation) : StandInTranslation(Translation) {}
	FVector2f StandInTranslation;
};

// Seen in: Epic API 5.5
struct FPaintGeometry
{
	FVector2f StandInMin, StandInMax;
};

// Seen in: public callers (ZL_HUD_Minimap.cpp). The engine returns a type that converts to FVector2D and to FVector2f.
struct FGeometry
{
	FVector2D GetLocalSize() const { return StandInSize; }
	const FSlateRenderTransform& GetAccumulatedRenderTransform() const { return StandInTransform; }
	FVector2D AbsoluteToLocal(const FVector2D& Point) const { return (Point - FVector2D(StandInTransform.StandInOffset)) / StandInTransform.StandInScale; }
	FPaintGeometry ToPaintGeometry() const { return {{0, 0}, FVector2f(StandInSize)}; }
	FPaintGeometry ToPaintGeometry(const FVector2f& Size, const FSlateLayoutTransform& Layout) const
	{
		return {StandInTransform.StandInApply(Layout.StandInTranslation), StandInTransform.StandInApply(Layout.StandInTranslation + Size)};
	}
	FVector2D StandInSize{0, 0};
	FSlateRenderTransform StandInTransform;
};

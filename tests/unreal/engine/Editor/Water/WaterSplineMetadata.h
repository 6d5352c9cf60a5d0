#pragma once

#include "UObject/Object.h"

// Seen in: OneButtonLevelGeneration
struct FInterpCurveFloat
{
	struct FPoint
	{
		float OutVal = 0;
	};
	TArray<FPoint> Points;
};

// Seen in: OneButtonLevelGeneration, Epic API 5.5, public callers
class UWaterSplineMetadata : public UObject
{
	STAND_IN_CLASS(UWaterSplineMetadata, UObject)
	void Fixup(int32 Count, class USplineComponent*)
	{
		for (FInterpCurveFloat* Curve : {&Depth, &RiverWidth, &WaterVelocityScalar})
			Curve->Points.SetNum(Count);
	}
	FInterpCurveFloat Depth, RiverWidth, WaterVelocityScalar;
};

#pragma once

#include "Data/PCGSpatialData.h"

// Seen in: LandscapeCombinator, public callers
struct FPCGPoint
{
	FTransform Transform;
	float Density = 1;
	int32 Seed = 0;
};
class UPCGPointData : public UPCGSpatialData
{
	STAND_IN_CLASS(UPCGPointData, UPCGSpatialData)
	const UPCGPointData* ToPointData(FPCGContext*) const override { return this; }
	const TArray<FPCGPoint>& GetPoints() const { return Points; }
	TArray<FPCGPoint>& GetMutablePoints() { return Points; }

private:
	TArray<FPCGPoint> Points;
};

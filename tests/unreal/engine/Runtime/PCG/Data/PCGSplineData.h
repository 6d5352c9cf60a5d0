#pragma once

#include "Components/SplineComponent.h"
#include "Data/PCGSpatialData.h"

// Seen in: public callers
class UPCGSplineData : public UPCGSpatialData
{
	STAND_IN_CLASS(UPCGSplineData, UPCGSpatialData)
	void Initialize(const TArray<FSplinePoint>& Points, bool bClosed, const FTransform& Transform)
	{
		StandInPoints = Points;
		StandInClosed = bClosed;
		StandInTransform = Transform;
	}
	TArray<FSplinePoint> StandInPoints;
	bool StandInClosed = false;
	FTransform StandInTransform;
};

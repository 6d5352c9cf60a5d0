#pragma once

#include "UObject/Object.h"

class ULandscapeSplineSegment;

// Seen in: VibeUE, LandscapeCombinator
struct FLandscapeSplineConnection
{
	FLandscapeSplineConnection(ULandscapeSplineSegment* InSegment, int32 InEnd) : Segment(InSegment), End(InEnd) {}
	TObjectPtr<ULandscapeSplineSegment> Segment;
	int32 End;
};

// Seen in: VibeUE, LandscapeCombinator, Houdini
class ULandscapeSplineControlPoint : public UObject
{
	STAND_IN_CLASS(ULandscapeSplineControlPoint, UObject)
	void DeleteSplinePoints() {}
	FVector Location{0, 0, 0};
	FRotator Rotation{0, 0, 0};
	/** Half of it, in truth. */
	float Width = 1000;
	float SideFalloff = 1000;
	float EndFalloff = 1000;
	bool bRaiseTerrain = true;
	bool bLowerTerrain = true;
	TArray<FLandscapeSplineConnection> ConnectedSegments;
};

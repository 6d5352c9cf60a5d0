#pragma once

#include "Components/PrimitiveComponent.h"

class ULandscapeSplineControlPoint;
class ULandscapeSplineSegment;

// Seen in: VibeUE, LandscapeCombinator, Houdini
class ULandscapeSplinesComponent : public UPrimitiveComponent
{
	STAND_IN_CLASS(ULandscapeSplinesComponent, UPrimitiveComponent)
	TArray<TObjectPtr<ULandscapeSplineControlPoint>>& GetControlPoints() { return ControlPoints; }
	TArray<TObjectPtr<ULandscapeSplineSegment>>& GetSegments() { return Segments; }
	void RebuildAllSplines() { ++StandInRebuilds; }
	int32 StandInRebuilds = 0;

private:
	TArray<TObjectPtr<ULandscapeSplineControlPoint>> ControlPoints;
	TArray<TObjectPtr<ULandscapeSplineSegment>> Segments;
};

#pragma once

#include "Components/PrimitiveComponent.h"

// Seen in: LandscapeCombinator, ue-mcp
namespace ESplineCoordinateSpace
{
enum Type
{
	Local,
	World
};
}
namespace ESplinePointType
{
enum Type
{
	Linear,
	Curve,
	CurveClamped
};
}

// Seen in: public callers, unreal-stub
struct FSplinePoint
{
	FSplinePoint(float Key, const FVector& InPosition) : InputKey(Key), Position(InPosition) {}
	float InputKey;
	FVector Position, Scale{1, 1, 1};
	TEnumAsByte<ESplinePointType::Type> Type = ESplinePointType::Curve;
};

// Seen in: LandscapeCombinator, ue-mcp, Houdini, public callers. Its segments are straight.
class USplineComponent : public UPrimitiveComponent
{
	STAND_IN_CLASS(USplineComponent, UPrimitiveComponent)
	void ClearSplinePoints(bool = true)
	{
		Points.Reset();
		StandInScales.Reset();
	}
	void AddSplinePoint(const FVector& Position, ESplineCoordinateSpace::Type Space, bool = true)
	{
		Points.Add(Space == ESplineCoordinateSpace::World ? GetComponentTransform().InverseTransformPosition(Position) : Position);
	}
	void SetSplinePoints(const TArray<FVector>& Positions, ESplineCoordinateSpace::Type Space, bool bUpdateSpline = true)
	{
		Points.Reset();
		for (const FVector& Position : Positions)
			AddSplinePoint(Position, Space);
		if (bUpdateSpline)
			UpdateSpline();
	}
	void SetSplinePointType(int32 Index, ESplinePointType::Type, bool = true) { check(Points.IsValidIndex(Index)); }
	void SetScaleAtSplinePoint(int32 Index, const FVector& Scale, bool = true)
	{
		check(Points.IsValidIndex(Index));
		StandInScales.Add(Index, Scale);
	}
	void SetClosedLoop(bool bInClosedLoop, bool = true) { bClosedLoop = bInClosedLoop; }
	bool IsClosedLoop() const { return bClosedLoop; }
	virtual void UpdateSpline() {}
	int32 GetNumberOfSplinePoints() const { return Points.Num(); }
	FVector GetLocationAtSplinePoint(int32 Index, ESplineCoordinateSpace::Type Space) const
	{
		return Space == ESplineCoordinateSpace::World ? GetComponentTransform().TransformPosition(Points[Index]) : Points[Index];
	}
	FVector GetLocationAtSplineInputKey(float Key, ESplineCoordinateSpace::Type Space) const
	{
		const int32 Index = int32(Key);
		return FMath::Lerp(GetLocationAtSplinePoint(Index, Space), GetLocationAtSplinePoint((Index + 1) % Points.Num(), Space), double(Key) - Index);
	}
	bool bSplineHasBeenEdited = false;
	TMap<int32, FVector> StandInScales;

private:
	TArray<FVector> Points{{0, 0, 0}, {100, 0, 0}};
	bool bClosedLoop = false;
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeSketch.h"

#include "Components/BoxComponent.h"
#include "Components/SplineComponent.h"
#include "EngineUtils.h"
#include "LandforgeModule.h"
#include "LandforgeRecipe.h"

namespace Landforge
{
/** A new shape is large enough to be seen on a map. */
static constexpr double NewSketchCm = 20000.0;

/** Enough to follow tangents that were bent by hand. */
static constexpr int32 SamplesPerSketchSegment = 4;

template <class ShapeType>
static void AddSketchShape(TArray<ShapeType>& Shapes, const ShapeType& Settings, const TArray<FVector>& Points, const FTransform& MapToLevel)
{
	ShapeType& Shape = Shapes.Add_GetRef(Settings);
	Shape.PointsM.Reset();
	for (const FVector& Point : Points)
	{
		const FVector OnMap = MapToLevel.InverseTransformPosition(Point) / CmPerM;
		Shape.PointsM.Add(FVector2D(OnMap.X, OnMap.Y));
	}
}
}

ALandforgeSketch::ALandforgeSketch()
{
	bIsEditorOnlyActor = true;
	bIsSpatiallyLoaded = false;
}

TArray<FVector> ALandforgeSketch::GetShapePoints() const
{
	return {GetActorLocation()};
}

void ALandforgeSketch::AddAll(UWorld* World, const ULandforgeRecipe* ForRecipe, const FTransform& MapToLevel, FLandforgeRecipeSketch& Out)
{
	using namespace Landforge;

	if (!World)
	{
		return;
	}
	TArray<ALandforgeSketch*> Sketches;
	for (TActorIterator<ALandforgeSketch> It(World); It; ++It)
	{
		if (!It->Recipe || It->Recipe.Get() == ForRecipe)
		{
			Sketches.Add(*It);
		}
	}
	// Actors load in any order, and the same level must give the same world.
	Sketches.Sort([](const ALandforgeSketch& A, const ALandforgeSketch& B) { return A.GetPathName() < B.GetPathName(); });
	for (const ALandforgeSketch* Sketch : Sketches)
	{
		switch (Sketch->Kind)
		{
		case ELandforgeSketchKind::Range:
			AddSketchShape(Out.Ranges, Sketch->Range, Sketch->GetShapePoints(), MapToLevel);
			break;
		case ELandforgeSketchKind::River:
			AddSketchShape(Out.Rivers, Sketch->River, Sketch->GetShapePoints(), MapToLevel);
			break;
		case ELandforgeSketchKind::Volcano:
			AddSketchShape(Out.Volcanoes, Sketch->Volcano, Sketch->ALandforgeSketch::GetShapePoints(), MapToLevel);
			break;
		case ELandforgeSketchKind::Lake:
			AddSketchShape(Out.Lakes, Sketch->Lake, Sketch->GetShapePoints(), MapToLevel);
			break;
		case ELandforgeSketchKind::Site:
			AddSketchShape(Out.Sites, Sketch->Site, Sketch->GetShapePoints(), MapToLevel);
			break;
		}
	}
}

ALandforgeSketchSpline::ALandforgeSketchSpline()
{
	Spline = CreateDefaultSubobject<USplineComponent>(TEXT("Spline"));
	SetRootComponent(Spline);
	Spline->ClearSplinePoints(false);
	Spline->AddSplinePoint(FVector::ZeroVector, ESplineCoordinateSpace::Local, false);
	Spline->AddSplinePoint(FVector(2.0 * Landforge::NewSketchCm, 0.0, 0.0), ESplineCoordinateSpace::Local, true);
}

TArray<FVector> ALandforgeSketchSpline::GetShapePoints() const
{
	const int32 Count = Spline->GetNumberOfSplinePoints();
	const int32 Steps = Landforge::SamplesPerSketchSegment;
	const int32 Samples = Spline->IsClosedLoop() ? Count * Steps : (Count - 1) * Steps + 1;
	TArray<FVector> Points;
	for (int32 Sample = 0; Sample < Samples; ++Sample)
	{
		Points.Add(Spline->GetLocationAtSplineInputKey(static_cast<float>(Sample) / static_cast<float>(Steps), ESplineCoordinateSpace::World));
	}
	return Points;
}

ALandforgeSketchVolume::ALandforgeSketchVolume()
{
	Kind = ELandforgeSketchKind::Site;
	Box = CreateDefaultSubobject<UBoxComponent>(TEXT("Box"));
	SetRootComponent(Box);
	Box->InitBoxExtent(FVector(Landforge::NewSketchCm));
	Box->SetCollisionProfileName(TEXT("NoCollision"));
}

TArray<FVector> ALandforgeSketchVolume::GetShapePoints() const
{
	const FVector Half = Box->GetUnscaledBoxExtent();
	const auto At = [this, &Half](double X, double Y) { return GetActorTransform().TransformPosition(FVector(X * Half.X, Y * Half.Y, 0.0)); };
	if (Kind == ELandforgeSketchKind::Range || Kind == ELandforgeSketchKind::River)
	{
		return {At(-1.0, 0.0), At(1.0, 0.0)};
	}
	return {At(-1.0, -1.0), At(1.0, -1.0), At(1.0, 1.0), At(-1.0, 1.0)};
}

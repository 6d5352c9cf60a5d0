// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Operations/LandforgePlayerStart.h"

#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/PlayerStart.h"
#include "LandforgeFeatureShape.h"
#include "LandforgeLevel.h"
#include "LandforgeWorld.h"
#include "ScopedTransaction.h"
#include "Writers/LandforgeSculptedGround.h"

namespace Landforge
{
static constexpr int32 StartSpotsPerSide = 128;

/** A degree of slope is as bad as this share of the map's width in distance. */
static constexpr double StartSlopeCost = 0.01;
static constexpr float MaxStartSlope = 35.0f;

/** The default character's capsule reaches 92 cm below its middle. */
static constexpr double StartAboveGroundCm = 150.0;
}

bool FLandforgePlayerStart::FindSpot(const ULandforgeWorld& World, const TArray<FLandforgeFeatureShape>& Shapes, FVector& OutOnMap)
{
	using namespace Landforge;

	const FVector Far = World.GetBounds().Max;
	FVector Wanted = Far * 0.5;
	int32 MostPeople = 0;
	for (const FLandforgeFeatureShape& Shape : Shapes)
	{
		if (Shape.Info.Population > MostPeople)
		{
			MostPeople = Shape.Info.Population;
			Wanted = Shape.Location;
		}
	}
	TArray<FVector> Spots = {Wanted};
	for (int32 Y = 1; Y < StartSpotsPerSide; ++Y)
	{
		for (int32 X = 1; X < StartSpotsPerSide; ++X)
		{
			Spots.Add(FVector(Far.X * X / StartSpotsPerSide, Far.Y * Y / StartSpotsPerSide, 0.0));
		}
	}
	TOptional<double> LeastCost;
	for (const FLandforgeGround& Ground : World.GetGroundsAt(Spots))
	{
		const double Cost = FVector::Dist2D(Ground.Location, Wanted) / Far.X + StartSlopeCost * Ground.Slope;
		if (Ground.bOnMap && Ground.WaterDepth <= 0.0 && Ground.Slope <= MaxStartSlope && (!LeastCost.IsSet() || Cost < LeastCost.GetValue()))
		{
			LeastCost = Cost;
			OutOnMap = Ground.Location;
		}
	}
	return LeastCost.IsSet();
}

void FLandforgePlayerStart::Start()
{
	using namespace Landforge;

	const ULandforgeBakeRecord* Record = ULandforgeBakeRecord::Of(Target.Get());
	if (!Record || !Record->bHasStart)
	{
		Fail(TEXT("There is no dry, level ground for a player start. Bake a landscape that has some, or bake an old one again."));
		return;
	}
	if (!PrepareLevel() || !LoadEveryActor(*EditedWorld.Get(), APlayerStart::StaticClass(), Message))
	{
		return;
	}
	MergeEditLayers(*Target.Get());
	const FVector Location = FLandforgeSculptedGround(*Target.Get()).Locate(Record->Start) + FVector(0.0, 0.0, StartAboveGroundCm);
	const FScopedTransaction Transaction(NSLOCTEXT("LandforgePlayerStart", "Place", "Place Player Start"));
	TActorIterator<APlayerStart> Existing(EditedWorld.Get());
	APlayerStart* PlayerStart = Existing ? *Existing : EditedWorld->SpawnActor<APlayerStart>(Location, FRotator::ZeroRotator);
	if (!PlayerStart)
	{
		Fail(TEXT("Unreal could not create a player start."));
		return;
	}
	PlayerStart->Modify();
	PlayerStart->SetActorLocation(Location);
	PlayerStart->PostEditMove(true);
	Message = FString::Printf(TEXT("The player start stands on %s."), *Target->GetActorLabel());
	bSucceeded = true;
}

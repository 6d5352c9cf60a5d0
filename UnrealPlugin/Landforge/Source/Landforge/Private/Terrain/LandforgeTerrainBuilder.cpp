// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Terrain/LandforgeTerrainBuilder.h"

#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/PlayerController.h"
#include "HAL/PlatformTime.h"
#include "LandforgeWorld.h"

FLandforgeTerrainBuilder::FLandforgeTerrainBuilder(ALandforgeTerrain& InTerrain, const ULandforgeWorld& InWorld) : Terrain(InTerrain), World(InWorld)
{
	const FLandforgeWorldData& Map = *World.GetData();
	const bool bDraws = Terrain.GetNetMode() != NM_DedicatedServer;
	Parts.Add(MakeLandforgeCollision(Terrain, Map));
	if (bDraws)
	{
		Parts.Add(MakeLandforgeSurface(Terrain, Map));
	}
	if (bDraws && Terrain.WaterMaterial)
	{
		Parts.Add(MakeLandforgeWater(Terrain, Map));
	}
	for (int32 Entry = 0; Entry < Terrain.ScatterMeshes.Num(); ++Entry)
	{
		if (Terrain.ScatterMeshes[Entry].Mesh && (bDraws || Terrain.ScatterMeshes[Entry].bCollides))
		{
			Parts.Add(MakeLandforgeScatter(Terrain, Map, Entry));
		}
	}
}

void FLandforgeTerrainBuilder::Update(const TArray<FVector>& Bodies, float DeltaSeconds, double BudgetSeconds)
{
	const double Deadline = FPlatformTime::Seconds() + BudgetSeconds;
	FLandforgeFocus Focus;
	Focus.bGroundIsReady = bGroundWasReady;
	for (const FVector& Body : Bodies)
	{
		AddToFocus(Body, Focus.Bodies);
	}
	for (FHold& Held : Holds)
	{
		AddToFocus(Held.Location, Focus.Bodies);
		Held.SecondsLeft -= DeltaSeconds;
	}
	Holds.RemoveAll([](const FHold& Held) { return Held.SecondsLeft <= 0.0f; });
	for (TActorIterator<APlayerController> Player(Terrain.GetWorld()); Player; ++Player)
	{
		if (Player->IsLocalController())
		{
			FVector Location = FVector::ZeroVector;
			FRotator Rotation = FRotator::ZeroRotator;
			Player->GetPlayerViewPoint(Location, Rotation);
			if (AddToFocus(Location, Focus.Views))
			{
				Focus.Views.Last().Z = Location.Z - World.GetHeightAt(Location);
			}
		}
	}

	for (const TSharedRef<FLandforgeTerrainPart>& Part : Parts)
	{
		Part->Trim(Focus);
	}
	int32 GroundChoresLeft = 0;
	bool bHasTime = true;
	for (const FLandforgeChore& Chore : Plan(Focus))
	{
		const bool bBuilds = bHasTime || Chore.Urgency == ELandforgeUrgency::Now;
		if (bBuilds)
		{
			Chore.Part->Build(Chore);
			bHasTime = FPlatformTime::Seconds() < Deadline;
		}
		if (Chore.Urgency != ELandforgeUrgency::Detail)
		{
			++(bBuilds ? GroundChoresDone : GroundChoresLeft);
		}
	}
	GroundFraction = GroundChoresLeft == 0 ? 1.0f : static_cast<float>(GroundChoresDone) / static_cast<float>(GroundChoresDone + GroundChoresLeft);
	bGroundWasReady = bGroundWasReady || GroundChoresLeft == 0;
}

void FLandforgeTerrainBuilder::BuildUnder(const TArray<FVector>& Bodies)
{
	FLandforgeFocus Focus;
	for (const FVector& Body : Bodies)
	{
		AddToFocus(Body, Focus.Bodies);
	}
	for (const FLandforgeChore& Chore : Plan(Focus))
	{
		if (Chore.Urgency == ELandforgeUrgency::Now)
		{
			Chore.Part->Build(Chore);
		}
	}
}

void FLandforgeTerrainBuilder::Hold(const FVector& Location)
{
	Holds.Add({Location, 5.0f});
	BuildUnder({Location});
}

void FLandforgeTerrainBuilder::Clear()
{
	for (const TSharedRef<FLandforgeTerrainPart>& Part : Parts)
	{
		Part->DropExcept(TMap<FIntPoint, double>());
	}
}

bool FLandforgeTerrainBuilder::AddToFocus(const FVector& Location, TArray<FVector>& OutPositions) const
{
	// An actor that physics has thrown this far needs no ground, and the library would refuse the position.
	constexpr double FarCm = 1.0e10;
	const FVector Position = Location - World.Origin;
	if (Position.ContainsNaN() || Position.Size() >= FarCm)
	{
		return false;
	}
	OutPositions.Add(Position);
	return true;
}

TArray<FLandforgeChore> FLandforgeTerrainBuilder::Plan(const FLandforgeFocus& Focus) const
{
	TArray<FLandforgeChore> Chores;
	for (const TSharedRef<FLandforgeTerrainPart>& Part : Parts)
	{
		Part->Plan(Focus, Chores);
	}
	Chores.StableSort(
		[](const FLandforgeChore& A, const FLandforgeChore& B) { return A.Urgency != B.Urgency ? A.Urgency < B.Urgency : A.Distance < B.Distance; });
	return Chores;
}

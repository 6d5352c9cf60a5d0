// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Terrain/LandforgeTerrainPart.h"

#include "LandforgeModule.h"
#include "ProceduralMeshComponent.h"

FLandforgeTerrainPart::FLandforgeTerrainPart(ALandforgeTerrain& InTerrain, const FLandforgeWorldData& InMap, double TileSide)
	: Terrain(InTerrain), Map(InMap), Tiling(InMap, TileSide)
{
}

FName FLandforgeTerrainPart::NameOf(const FString& Prefix, FIntPoint Tile)
{
	return FName(*FString::Printf(TEXT("%s_x%d_y%d"), *Prefix, Tile.X, Tile.Y));
}

UPrimitiveComponent& FLandforgeTerrainPart::FindOrMake(FName Name, UClass* Class, bool bCollides) const
{
	TObjectPtr<UPrimitiveComponent>& Component = Terrain.PartComponents.FindOrAdd(Name);
	if (!IsValid(Component.Get()))
	{
		Component = NewObject<UPrimitiveComponent>(&Terrain, Class, Name, RF_Transient);
		Component->SetupAttachment(Terrain.GetRootComponent());
		Component->SetAbsolute(false, true, true);
		// On a movable floor, characters would replicate their positions relative to it.
		Component->SetMobility(EComponentMobility::Stationary);
		Component->SetGenerateOverlapEvents(false);
		Component->SetCollisionProfileName(bCollides ? FName(TEXT("BlockAll")) : FName(TEXT("NoCollision")));
		Component->SetCanEverAffectNavigation(bCollides && Terrain.bAffectsNavigation);
		if (bCollides)
		{
			Component->SetNetAddressable();
		}
	}
	return *Component;
}

UProceduralMeshComponent& FLandforgeTerrainPart::FindOrMakeMesh(FName Name, bool bCollides) const
{
	return *CastChecked<UProceduralMeshComponent>(&FindOrMake(Name, UProceduralMeshComponent::StaticClass(), bCollides));
}

void FLandforgeTerrainPart::Place(FIntPoint Tile, UPrimitiveComponent& Component)
{
	if (!Component.IsRegistered())
	{
		Component.RegisterComponent();
	}
	Built.Add(Tile, TWeakObjectPtr<UPrimitiveComponent>(&Component));
}

void FLandforgeTerrainPart::DropExcept(const TMap<FIntPoint, double>& Kept)
{
	for (auto Each = Built.CreateIterator(); Each; ++Each)
	{
		if (Kept.Contains(Each.Key()))
		{
			continue;
		}
		if (UPrimitiveComponent* Component = Each.Value().Get())
		{
			Drop(*Component);
		}
		Each.RemoveCurrent();
	}
}

void FLandforgeTerrainPart::Drop(UPrimitiveComponent& Component)
{
	if (Component.IsRegistered())
	{
		Component.UnregisterComponent();
	}
	CastChecked<UProceduralMeshComponent>(&Component)->ClearAllMeshSections();
}

void FLandforgeTerrainPart::Destroy(UPrimitiveComponent& Component) const
{
	Terrain.PartComponents.Remove(Component.GetFName());
	Component.DestroyComponent();
}

/** Further than a pawn is wide, or moves in a frame. */
static constexpr double LandforgeUnderfootCm = 1000.0;

void FLandforgeTerrainPart::PlanCollision(const FLandforgeFocus& Focus, TArray<FLandforgeChore>& OutChores)
{
	TMap<FIntPoint, double> Wanted;
	if (Terrain.CollisionMode == ELandforgeCollisionMode::Everywhere && Built.Num() < Tiling.Counts.X * Tiling.Counts.Y)
	{
		for (const FIntPoint& Tile : Tiling.GetAll())
		{
			Wanted.Add(Tile, TNumericLimits<double>::Max());
		}
	}
	Tiling.AddNear(Focus.Bodies, FMath::Max(Terrain.CollisionRadius, LandforgeUnderfootCm), Wanted);
	for (const TPair<FIntPoint, double>& Each : Wanted)
	{
		if (!Built.Contains(Each.Key))
		{
			OutChores.Add({this, Each.Key, 0, Each.Value <= LandforgeUnderfootCm ? ELandforgeUrgency::Now : ELandforgeUrgency::Ground, Each.Value});
		}
	}
}

void FLandforgeTerrainPart::TrimCollision(const FLandforgeFocus& Focus, TMap<FIntPoint, double> Kept)
{
	if (Terrain.CollisionMode != ELandforgeCollisionMode::Everywhere)
	{
		Tiling.AddNear(Focus.Bodies, KeepFactor * FMath::Max(Terrain.CollisionRadius, LandforgeUnderfootCm), Kept);
		DropExcept(Kept);
	}
}

void FLandforgeTerrainPart::Warn(const FString& Reason) const
{
	UE_LOG(LogLandforge, Warning, TEXT("%s: %s"), *Terrain.GetName(), *Reason);
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Terrain/LandforgeTerrainPart.h"

#include "LandforgeModule.h"
#include "ProceduralMeshComponent.h"

FLandforgeTiling::FLandforgeTiling(const FLandforgeWorldData& Map, double InSide)
	: Side(InSide)
{
	// Rounding must not add a sliver of a tile to a map that a whole number of them covers.
	const FVector Tiles = Map.GetBounds().Max / Side;
	Counts = FIntPoint(FMath::Max(FMath::CeilToInt32(Tiles.X - 1.0e-6), 1), FMath::Max(FMath::CeilToInt32(Tiles.Y - 1.0e-6), 1));
}

double FLandforgeTiling::DistanceTo(FIntPoint Tile, const FVector& Position) const
{
	const auto Gap = [this](int32 Index, double At) { return At - FMath::Clamp(At, Index * Side, (Index + 1) * Side); };
	return FVector2D(Gap(Tile.X, Position.X), Gap(Tile.Y, Position.Y)).Size();
}

void FLandforgeTiling::AddNear(const TArray<FVector>& Positions, double Radius, TMap<FIntPoint, double>& InOutTiles) const
{
	const auto IndexAt = [this](double At, int32 Count) { return FMath::FloorToInt32(FMath::Clamp(At / Side, 0.0, Count - 1.0)); };
	for (const FVector& Position : Positions)
	{
		for (int32 Y = IndexAt(Position.Y - Radius, Counts.Y); Y <= IndexAt(Position.Y + Radius, Counts.Y); ++Y)
		{
			for (int32 X = IndexAt(Position.X - Radius, Counts.X); X <= IndexAt(Position.X + Radius, Counts.X); ++X)
			{
				const double Distance = DistanceTo(FIntPoint(X, Y), Position);
				const double* Known = InOutTiles.Find(FIntPoint(X, Y));
				if (Distance <= Radius && (!Known || Distance < *Known))
				{
					InOutTiles.Add(FIntPoint(X, Y), Distance);
				}
			}
		}
	}
}

TArray<FIntPoint> FLandforgeTiling::GetAll() const
{
	TArray<FIntPoint> Tiles;
	for (int32 Y = 0; Y < Counts.Y; ++Y)
	{
		for (int32 X = 0; X < Counts.X; ++X)
		{
			Tiles.Add(FIntPoint(X, Y));
		}
	}
	return Tiles;
}

FLandforgeTerrainPart::FLandforgeTerrainPart(ALandforgeTerrain& InTerrain, const FLandforgeWorldData& InMap, double TileSide)
	: Terrain(InTerrain)
	, Map(InMap)
	, Tiling(InMap, TileSide)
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
	if (Terrain.CollisionMode == ELandforgeCollision::Everywhere && Built.Num() < Tiling.Counts.X * Tiling.Counts.Y)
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
	if (Terrain.CollisionMode != ELandforgeCollision::Everywhere)
	{
		Tiling.AddNear(Focus.Bodies, KeepFactor * FMath::Max(Terrain.CollisionRadius, LandforgeUnderfootCm), Kept);
		DropExcept(Kept);
	}
}

void FLandforgeTerrainPart::Warn(const FString& Reason) const
{
	UE_LOG(LogLandforge, Warning, TEXT("%s: %s"), *Terrain.GetName(), *Reason);
}

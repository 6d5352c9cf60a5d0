// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Components/InstancedStaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "LandforgeWorld.h"
#include "Terrain/LandforgeTerrainPart.h"
#include "UObject/StrongObjectPtr.h"

/** One kind of tree or rock: round the cameras and, if it collides, wherever the ground does. */
class FLandforgeScatterPart final : public FLandforgeTerrainPart
{
public:
	FLandforgeScatterPart(ALandforgeTerrain& InTerrain, const FLandforgeWorldData& InMap, int32 InEntry)
		: FLandforgeTerrainPart(InTerrain, InMap, TileSideFor(InTerrain.ScatterMeshes[InEntry])), Entry(InEntry), Kind(InTerrain.ScatterMeshes[InEntry]),
		  KeptMesh(Kind.Mesh.Get())
	{
		Kind.Rule.Seed = static_cast<int32>(static_cast<uint32>(Kind.Rule.Seed) + static_cast<uint32>(Entry));
	}

	virtual void Plan(const FLandforgeFocus& Focus, TArray<FLandforgeChore>& OutChores) override
	{
		if (bRuleRefused)
		{
			return;
		}
		if (Kind.bCollides)
		{
			PlanCollision(Focus, OutChores);
		}
		TMap<FIntPoint, double> Seen;
		Tiling.AddNear(Focus.Views, Kind.ViewDistance, Seen);
		for (const TPair<FIntPoint, double>& Each : Seen)
		{
			if (!Built.Contains(Each.Key))
			{
				OutChores.Add({this, Each.Key, 0, ELandforgeUrgency::Detail, Each.Value});
			}
		}
	}

	virtual void Trim(const FLandforgeFocus& Focus) override
	{
		TMap<FIntPoint, double> Kept;
		Tiling.AddNear(Focus.Views, KeepFactor * Kind.ViewDistance, Kept);
		if (Kind.bCollides)
		{
			TrimCollision(Focus, MoveTemp(Kept));
		}
		else
		{
			DropExcept(Kept);
		}
	}

	virtual void Build(FIntPoint Tile, int32) override
	{
		// A tile may be planned twice in a frame: for a body and for a view.
		if (bRuleRefused || Built.Contains(Tile))
		{
			return;
		}
		const TArray<FTransform> Instances = Sow(Tile);
		if (Instances.IsEmpty())
		{
			Built.Add(Tile, TWeakObjectPtr<UPrimitiveComponent>());
			return;
		}
		UClass* Class = UInstancedStaticMeshComponent::StaticClass();
		const FName Name = Kind.bCollides ? NameOf(FString::Printf(TEXT("Scatter%d"), Entry), Tile) : MakeUniqueObjectName(&Terrain, Class);
		UInstancedStaticMeshComponent& Component = *CastChecked<UInstancedStaticMeshComponent>(&FindOrMake(Name, Class, Kind.bCollides));
		const int32 CullCm = FMath::RoundToInt32(FMath::Clamp(Kind.ViewDistance, 100.0, 1.0e9));
		Component.SetStaticMesh(KeptMesh.Get());
		Component.SetCullDistances(CullCm / 5 * 4, CullCm);
		Place(Tile, Component);
		Component.AddInstances(Instances, false, true);
	}

private:
	/** About a thousand instances, unless that would put more than a hundred or so tiles in view. */
	static double TileSideFor(const FLandforgeScatterMesh& Wanted)
	{
		return FMath::Max(FMath::Max(48.0 * Wanted.Rule.Spacing, Wanted.ViewDistance / 6.0), 5000.0);
	}

	TArray<FTransform> Sow(FIntPoint Tile)
	{
		const ULandforgeWorld& World = *Terrain.GetBakedWorld();
		const auto Corner = [this, &World](int32 X, int32 Y) { return World.Origin + FVector(X * Tiling.Side, Y * Tiling.Side, 0.0); };
		TArray<FLandforgeScatterPoint> Points;
		FString Reason;
		bRuleRefused = !World.TryGetScatterPoints(Kind.Rule, Corner(Tile.X, Tile.Y), Corner(Tile.X + 1, Tile.Y + 1), Points, Reason);
		if (bRuleRefused)
		{
			Warn(FString::Printf(TEXT("scatter entry %d is left out: %s"), Entry, *Reason));
		}
		TArray<FTransform> Instances;
		Instances.Reserve(Points.Num());
		for (const FLandforgeScatterPoint& Point : Points)
		{
			const FQuat Lean = Kind.bAlignToGround ? FQuat::FindBetweenNormals(FVector::UpVector, Point.Normal) : FQuat::Identity;
			const double Scale = FMath::Lerp(Kind.MinScale, Kind.MaxScale, static_cast<double>(Point.Random));
			Instances.Add(FTransform(Lean * FRotator(0.0, Point.Yaw, 0.0).Quaternion(), Point.Location, FVector(Scale)));
		}
		return Instances;
	}

	/** One that collides stays, because the network may know it. */
	virtual void Drop(UPrimitiveComponent& Component) override
	{
		if (Kind.bCollides)
		{
			CastChecked<UInstancedStaticMeshComponent>(&Component)->ClearInstances();
		}
		else
		{
			Destroy(Component);
		}
	}

	const int32 Entry;

	/** A copy, since the game may change the terrain's list for its next world. */
	FLandforgeScatterMesh Kind;
	const TStrongObjectPtr<UStaticMesh> KeptMesh;
	bool bRuleRefused = false;
};

TSharedRef<FLandforgeTerrainPart> MakeLandforgeScatter(ALandforgeTerrain& Terrain, const FLandforgeWorldData& Map, int32 Entry)
{
	return MakeShared<FLandforgeScatterPart>(Terrain, Map, Entry);
}

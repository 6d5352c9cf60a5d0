// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeMeshData.h"
#include "Materials/MaterialInterface.h"
#include "Terrain/LandforgeTerrainPart.h"

/** The ground as it is drawn: every chunk, each at the level that its distance from the cameras calls for. */
class FLandforgeSurfacePart final : public FLandforgeTerrainPart
{
public:
	FLandforgeSurfacePart(ALandforgeTerrain& InTerrain, const FLandforgeWorldData& InMap, int32 InCells)
		: FLandforgeTerrainPart(InTerrain, InMap, InCells * InMap.GetCellCm()), Cells(InCells), Tiles(Tiling.GetAll())
	{
	}

	virtual void Plan(const FLandforgeFocus& Focus, TArray<FLandforgeChore>& OutChores) override
	{
		for (const FIntPoint& Tile : Tiles)
		{
			double Distance = TNumericLimits<double>::Max();
			for (const FVector& View : Focus.Views)
			{
				Distance = FMath::Min(Distance, FVector2D(Tiling.DistanceTo(Tile, View), FMath::Max(View.Z, 0.0)).Size());
			}
			const int32 Level = LevelAt(Distance);
			const int32* Current = Levels.Find(Tile);
			if (!Current)
			{
				OutChores.Add({this, Tile, Level, ELandforgeUrgency::Ground, Distance});
			}
			else if (!Focus.Views.IsEmpty() && (Level < *Current || LevelAt(Distance / KeepFactor) > *Current))
			{
				OutChores.Add({this, Tile, Level, ELandforgeUrgency::Detail, Distance});
			}
		}
	}

	virtual void Build(FIntPoint Tile, int32 Level) override
	{
		FLandforgeMeshData Mesh;
		FString Reason;
		if (!FLandforgeMeshData::Surface(Map, Cells, Tile, Level, Terrain.bWeightsInVertexColor, Mesh, Reason))
		{
			Warn(Reason);
		}
		if (Terrain.Material == GetDefault<ALandforgeTerrain>()->Material && !Terrain.bWeightsInVertexColor)
		{
			ShadeByFixedSun(Mesh);
		}
		UProceduralMeshComponent& Component = FindOrMakeMesh(NameOf(TEXT("Surface"), Tile), false);
		Component.SetMaterial(0, Terrain.Material);
		Mesh.ApplyTo(Component, false);
		Place(Tile, Component);
		Levels.Add(Tile, Level);
	}

private:
	/** It stops at eight cells to a side, where most of what is left is the rim. */
	int32 LevelAt(double Distance) const
	{
		int32 Level = 0;
		for (double Reach = FMath::Max(Terrain.FullDetailCells, 1) * Map.GetCellCm(); Distance > Reach && (8 << Level) < Cells; Reach *= 2.0)
		{
			++Level;
		}
		return Level;
	}

	/** The engine's vertex colour material takes no light, so without this the ground would look flat. */
	static void ShadeByFixedSun(FLandforgeMeshData& Mesh)
	{
		const FVector Sun = FVector(-1.0, -1.0, 1.3).GetSafeNormal();
		for (int32 Index = 0; Index < Mesh.Colors.Num(); ++Index)
		{
			const double Light = 0.3 + 0.7 * FMath::Max(FVector::DotProduct(Mesh.Normals[Index], Sun), 0.0);
			const auto Lit = [Light](uint8 Value) { return static_cast<uint8>(Value * Light + 0.5); };
			FColor& Color = Mesh.Colors[Index];
			Color = FColor(Lit(Color.R), Lit(Color.G), Lit(Color.B), Color.A);
		}
	}

	const int32 Cells;
	const TArray<FIntPoint> Tiles;
	TMap<FIntPoint, int32> Levels;
};

TSharedRef<FLandforgeTerrainPart> MakeLandforgeSurface(ALandforgeTerrain& Terrain, const FLandforgeWorldData& Map)
{
	return MakeShared<FLandforgeSurfacePart>(Terrain, Map, FMath::Clamp(Terrain.ChunkCells, 16, 512));
}

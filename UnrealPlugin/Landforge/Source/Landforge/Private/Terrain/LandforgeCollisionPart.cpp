// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "AI/NavigationSystemBase.h"
#include "LandforgeMeshData.h"
#include "Terrain/LandforgeTerrainPart.h"

/** Unseen chunks at full detail. They are cooked as they are built, so a built one can be stood on at once. */
class FLandforgeCollisionPart final : public FLandforgeTerrainPart
{
public:
	FLandforgeCollisionPart(ALandforgeTerrain& InTerrain, const FLandforgeWorldData& InMap) : FLandforgeTerrainPart(InTerrain, InMap, Cells * InMap.GetCellCm())
	{
		// Another machine may name any chunk as a character's floor, before this one has built it.
		if (Terrain.GetNetMode() != NM_Standalone)
		{
			for (const FIntPoint& Tile : Tiling.GetAll())
			{
				MeshOf(Tile);
			}
		}
	}

	virtual void Plan(const FLandforgeFocus& Focus, TArray<FLandforgeChore>& OutChores) override { PlanCollision(Focus, OutChores); }
	virtual void Trim(const FLandforgeFocus& Focus) override { TrimCollision(Focus, TMap<FIntPoint, double>()); }

	virtual void Build(FIntPoint Tile, int32) override
	{
		FLandforgeMeshData Mesh;
		FString Reason;
		if (!FLandforgeMeshData::Collision(Map, Cells, Tile, Mesh, Reason))
		{
			Warn(Reason);
		}
		UProceduralMeshComponent& Component = MeshOf(Tile);
		Component.bUseAsyncCooking = false;
		Component.bUseComplexAsSimpleCollision = true;
		Component.SetVisibility(false);
		Mesh.ApplyTo(Component, true);
		Place(Tile, Component);
		// A level that is shown again has registered every chunk, empty as it was.
		FNavigationSystem::UpdateComponentData(Component);
	}

private:
	/** Not a setting, so that a chunk's name means the same ground on every machine. */
	static constexpr int32 Cells = 64;

	UProceduralMeshComponent& MeshOf(FIntPoint Tile) const { return FindOrMakeMesh(NameOf(TEXT("Collision"), Tile), true); }
};

TSharedRef<FLandforgeTerrainPart> MakeLandforgeCollision(ALandforgeTerrain& Terrain, const FLandforgeWorldData& Map)
{
	return MakeShared<FLandforgeCollisionPart>(Terrain, Map);
}

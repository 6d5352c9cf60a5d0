// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Terrain/LandforgeStreamedSurface.h"

#include "HAL/PlatformTime.h"
#include "LandforgeStreamedTerrain.h"
#include "LandforgeTasks.h"
#include "Materials/MaterialInterface.h"

/** Whether one lies in the other. */
static bool DoLandforgeChunksOverlap(const LfChunk& A, const LfChunk& B)
{
	const uint32_t Level = FMath::Max(A.level, B.level);
	return (A.x >> (Level - A.level)) == (B.x >> (Level - B.level)) && (A.y >> (Level - A.level)) == (B.y >> (Level - B.level));
}

bool FLandforgeStreamedSurface::Update(const FLandforgeStream& Stream, double Deadline)
{
	// Each holds its meshes until a frame has time for them.
	constexpr int32 MaxTasks = 8;
	int32 Tasks = 0;
	for (const TPair<uint64, TSharedPtr<FPiece>>& Each : Pieces)
	{
		Each.Value->bWanted = false;
		Tasks += Each.Value->bBuilt ? 0 : 1;
	}
	TArray<LfChunk> Unbuilt;
	bool bHasTime = true;
	for (const LfChunk& Chunk : Stream.GetChunks())
	{
		if ((Chunk.flags & LF_CHUNK_DRAWN) == 0)
		{
			continue;
		}
		const uint64 Id = Chunk.id;
		TSharedPtr<FPiece> Piece = Pieces.FindRef(Id);
		if (!Piece.IsValid() && Tasks < MaxTasks)
		{
			Piece = MakeShared<FPiece>();
			Piece->Source = Stream.Fetch(Chunk);
			StartMeshes(*Piece);
			Pieces.Add(Id, Piece);
			++Tasks;
		}
		if (Piece.IsValid())
		{
			Piece->bWanted = true;
			if (bHasTime && !Piece->bBuilt && Piece->Task.IsReady())
			{
				Build(*Piece);
				bHasTime = FPlatformTime::Seconds() < Deadline;
			}
		}
		if (!Piece.IsValid() || !Piece->bBuilt)
		{
			Unbuilt.Add(Chunk);
		}
	}
	Swap(Unbuilt);
	return Unbuilt.IsEmpty();
}

void FLandforgeStreamedSurface::StartMeshes(FPiece& Piece) const
{
	const bool bWeights = Terrain.bWeightsInVertexColor;
	const bool bShaded = Terrain.Material == GetDefault<ALandforgeStreamedTerrain>()->Material && !bWeights;
	const bool bWater = Terrain.WaterMaterial != nullptr;
	Piece.Task = Landforge::StartTask(
		[Source = Piece.Source, bWeights, bShaded, bWater]()
		{
			FMeshes Made;
			if (!Source.Window.IsValid())
			{
				return Made;
			}
			// None of these can fail for a window's own chunk and waters.
			const FLandforgeWorldData& Window = *Source.Window;
			FString Unused;
			FLandforgeMeshData::StreamedChunk(Window, Source.Chunk, true, bWeights, Made.Ground, Unused);
			if (bShaded)
			{
				Made.Ground.ShadeByFixedSun();
			}
			if (bWater)
			{
				FLandforgeMeshData::Sea(Window, Made.Water, Unused);
				for (int32 Lake = 0; Lake < Window.GetLakeCount(); ++Lake)
				{
					FLandforgeMeshData::Lake(Window, Lake, Made.Water, Unused);
				}
				for (int32 River = 0; River < Window.GetRiverCount(); ++River)
				{
					FLandforgeMeshData::River(Window, River, Made.Water, Unused);
				}
			}
			return Made;
		});
}

void FLandforgeStreamedSurface::Build(FPiece& Piece) const
{
	const auto Add = [this, &Piece](const FLandforgeMeshData& Mesh, UMaterialInterface* Look, bool bCastsShadow)
	{
		if (!Mesh.Triangles.IsEmpty())
		{
			UProceduralMeshComponent* Component = Terrain.MakeMesh(Piece.Source.Corner, false);
			Component->SetMaterial(0, Look);
			Component->SetCastShadow(bCastsShadow);
			Mesh.ApplyTo(*Component, false);
			Piece.Components.Add(TWeakObjectPtr<UProceduralMeshComponent>(Component));
		}
	};
	Add(Piece.Task.Get().Ground, Terrain.Material, true);
	Add(Piece.Task.Get().Water, Terrain.WaterMaterial, false);
	Piece.Task = TFuture<FMeshes>();
	Piece.bBuilt = true;
}

void FLandforgeStreamedSurface::Swap(const TArray<LfChunk>& Unbuilt)
{
	const auto Overlaps = [](const FPiece& Piece, const TArray<LfChunk>& Others)
	{ return Others.ContainsByPredicate([&Piece](const LfChunk& Other) { return DoLandforgeChunksOverlap(Piece.Source.Chunk, Other); }); };
	TArray<LfChunk> Lingering;
	for (auto Each = Pieces.CreateIterator(); Each; ++Each)
	{
		const FPiece& Piece = *Each.Value();
		if (Piece.bWanted)
		{
			continue;
		}
		if (Piece.bShown && Overlaps(Piece, Unbuilt))
		{
			Lingering.Add(Piece.Source.Chunk);
			continue;
		}
		for (const TWeakObjectPtr<UProceduralMeshComponent>& Component : Piece.Components)
		{
			Terrain.DestroyMesh(Component.Get());
		}
		Each.RemoveCurrent();
	}
	for (const TPair<uint64, TSharedPtr<FPiece>>& Each : Pieces)
	{
		FPiece& Piece = *Each.Value;
		if (!Piece.bBuilt || Piece.bShown || Overlaps(Piece, Lingering))
		{
			continue;
		}
		Piece.bShown = true;
		for (const TWeakObjectPtr<UProceduralMeshComponent>& Component : Piece.Components)
		{
			if (Component.IsValid())
			{
				Component->RegisterComponent();
			}
		}
	}
}

double FLandforgeStreamedSurface::GetAltitude(const FLandforgeStream& Stream, const FVector& Location) const
{
	for (const TPair<uint64, TSharedPtr<FPiece>>& Each : Pieces)
	{
		const FLandforgeChunk& Source = Each.Value->Source;
		if (Each.Value->bShown && Source.Window.IsValid() && Source.DistanceM(Stream.ToPoint(Location)) == 0.0)
		{
			return FMath::Max(Location.Z - Source.GetHeightAt(Location), 0.0);
		}
	}
	return 0.0;
}

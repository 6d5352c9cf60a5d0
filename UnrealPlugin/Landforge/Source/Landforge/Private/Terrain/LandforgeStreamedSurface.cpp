// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Terrain/LandforgeStreamedSurface.h"

#include "HAL/PlatformTime.h"
#include "LandforgeStreamedTerrain.h"
#include "LandforgeTasks.h"
#include "Materials/MaterialInstanceDynamic.h"
#include "SceneTypes.h"

/** Whether one lies in the other. */
static bool DoLandforgeChunksOverlap(const LfChunk& A, const LfChunk& B)
{
	const uint32_t Level = FMath::Max(A.level, B.level);
	return (A.x >> (Level - A.level)) == (B.x >> (Level - B.level)) && (A.y >> (Level - A.level)) == (B.y >> (Level - B.level));
}

bool FLandforgeStreamedSurface::Update(const FLandforgeStream& Stream, float DeltaSeconds, double Deadline)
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
			Piece->Options = GetOptions();
			StartLooks(*Piece, FindCoarser(Chunk, true), Terrain.WaterMaterial != nullptr);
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
	Blend(DeltaSeconds, Deadline);
	Swap(Unbuilt);
	return Unbuilt.IsEmpty();
}

FLandforgeLookOptions FLandforgeStreamedSurface::GetOptions() const
{
	FLandforgeLookOptions Options;
	Options.bWeightsInColor = Terrain.bWeightsInVertexColor;
	Options.bShadedByFixedSun = Terrain.HasDefaultMaterial() && !Terrain.bWeightsInVertexColor;
	// The engine makes no instance of a dynamic instance.
	const bool bTakesTextures = Terrain.Material && !Terrain.HasDefaultMaterial() && !Terrain.Material->IsA<UMaterialInstanceDynamic>();
	Options.bWeightTextures = Terrain.bWeightTextures && bTakesTextures;
	Options.TextureMasks = Terrain.TextureMasks;
	return Options;
}

const FLandforgeStreamedSurface::FPiece* FLandforgeStreamedSurface::FindCoarser(const LfChunk& Chunk, bool bThatShows) const
{
	// More levels than this merge only where a camera has jumped away.
	constexpr uint32_t MostFadedLevels = 2;
	if (!Terrain.bGroundReady || Terrain.BlendSeconds <= 0.0f)
	{
		return nullptr;
	}
	for (const TPair<uint64, TSharedPtr<FPiece>>& Each : Pieces)
	{
		const FPiece& Piece = *Each.Value;
		const LfChunk& Other = Piece.Source.Chunk;
		const bool bCounts = bThatShows ? Piece.bShown : Piece.bWanted && Piece.bBuilt && Other.level <= Chunk.level + MostFadedLevels;
		if (bCounts && Other.level > Chunk.level && DoLandforgeChunksOverlap(Chunk, Other))
		{
			return &Piece;
		}
	}
	return nullptr;
}

void FLandforgeStreamedSurface::StartLooks(FPiece& Piece, const FPiece* Coarser, bool bWater)
{
	Piece.Task = Landforge::StartTask(
		[Source = Piece.Source, Options = Piece.Options, Over = Coarser ? Coarser->Source.Window : FLandforgeWorldPtr(), bWater]() -> TSharedPtr<FLooks>
		{
			if (!Source.Window.IsValid())
			{
				return nullptr;
			}
			const TSharedRef<FLooks> Made = MakeShared<FLooks>();
			Made->Own = FLandforgeChunkLook(Source, nullptr, Options);
			if (Over.IsValid())
			{
				Made->Coarse = FLandforgeChunkLook(Source, Over.Get(), Options);
			}
			if (bWater)
			{
				// It cannot fail for a window's own chunk.
				FString Unused;
				FLandforgeMeshData::StreamedWater(*Source.Window, Source.Chunk, Made->Water, Unused);
			}
			return Made;
		});
}

UProceduralMeshComponent* FLandforgeStreamedSurface::MakeMesh(const FPiece& Piece) const
{
	UPrimitiveComponent* Mesh = Terrain.MakePart(UProceduralMeshComponent::StaticClass(), Piece.Source.Corner);
	// Otherwise it counts as deforming, and the virtual shadow maps over it are drawn anew in each frame.
	Mesh->ShadowCacheInvalidationBehavior = EShadowCacheInvalidationBehavior::Static;
	return CastChecked<UProceduralMeshComponent>(Mesh);
}

void FLandforgeStreamedSurface::Build(FPiece& Piece) const
{
	const TSharedPtr<FLooks> Looks = Piece.Task.Get();
	Piece.Task.Reset();
	Piece.bBuilt = true;
	if (!Looks.IsValid())
	{
		return;
	}
	if (!Looks->Coarse.IsEmpty())
	{
		Piece.Looks = Looks;
		Piece.Detail = 0.0;
	}
	Piece.Ground = MakeMesh(Piece);
	Piece.Textures = (Piece.Looks.IsValid() ? Looks->Coarse : Looks->Own).ApplyTo(*Piece.Ground.Get(), Terrain.Material);
	if (!Looks->Water.Triangles.IsEmpty())
	{
		Piece.Water = MakeMesh(Piece);
		Piece.Water->SetMaterial(0, Terrain.WaterMaterial);
		Piece.Water->SetCastShadow(false);
		Looks->Water.ApplyTo(*Piece.Water.Get(), false);
	}
}

void FLandforgeStreamedSurface::Blend(float DeltaSeconds, double Deadline)
{
	// A busy frame makes a blend slower, and not its steps larger.
	constexpr double SmallestStep = 1.0 / 16.0;
	constexpr double LargestStep = 1.0 / 8.0;
	const double Seconds = FMath::Max<double>(Terrain.BlendSeconds, UE_KINDA_SMALL_NUMBER);
	TArray<FPiece*> Due;
	for (const TPair<uint64, TSharedPtr<FPiece>>& Each : Pieces)
	{
		FPiece& Piece = *Each.Value;
		const FPiece* Coarser = Piece.bShown && !Piece.bWanted ? FindCoarser(Piece.Source.Chunk, false) : nullptr;
		Piece.bFades = Coarser != nullptr;
		if (Piece.bFades && !Piece.Looks.IsValid() && !Piece.Task.IsValid())
		{
			StartLooks(Piece, Coarser, false);
		}
		if (Piece.bShown && Piece.Task.IsReady())
		{
			Piece.Looks = Piece.Task.Get();
			Piece.Task.Reset();
			// One that cannot blend must not hold up what replaces it.
			Piece.Detail = Piece.bFades && (!Piece.Looks.IsValid() || Piece.Looks->Coarse.IsEmpty()) ? 0.0 : Piece.Detail;
		}
		if (Piece.bShown && !Piece.bFades && Piece.Detail == 1.0)
		{
			Piece.Looks.Reset();
		}
		const bool bCanStep = Piece.IsBlending() && Piece.Looks.IsValid() && !Piece.Looks->Coarse.IsEmpty();
		Piece.SecondsSinceBlend = bCanStep ? Piece.SecondsSinceBlend + DeltaSeconds : 0.0;
		if (Piece.SecondsSinceBlend >= SmallestStep * Seconds)
		{
			Due.Add(&Piece);
		}
	}
	Due.Sort([](const FPiece& A, const FPiece& B) { return A.SecondsSinceBlend > B.SecondsSinceBlend; });
	for (FPiece* Piece : Due)
	{
		const double Step = FMath::Min(Piece->SecondsSinceBlend / Seconds, LargestStep);
		Piece->Detail = FMath::Clamp(Piece->Detail + (Piece->bFades ? -Step : Step), 0.0, 1.0);
		Piece->SecondsSinceBlend = 0.0;
		if (Piece->Ground.IsValid())
		{
			Piece->Looks->Coarse.MixedWith(Piece->Looks->Own, Piece->Detail).UpdateIn(*Piece->Ground.Get(), Piece->Textures);
		}
		if (FPlatformTime::Seconds() >= Deadline)
		{
			break;
		}
	}
}

/** Waiting are the wanted chunks that cannot be shown yet. */
void FLandforgeStreamedSurface::Swap(TArray<LfChunk> Waiting)
{
	const auto Overlaps = [](const FPiece& Piece, const TArray<LfChunk>& Others)
	{ return Others.ContainsByPredicate([&Piece](const LfChunk& Other) { return DoLandforgeChunksOverlap(Piece.Source.Chunk, Other); }); };
	TArray<LfChunk> Blending;
	for (const TPair<uint64, TSharedPtr<FPiece>>& Each : Pieces)
	{
		if (!Each.Value->bWanted && Each.Value->IsBlending())
		{
			Blending.Add(Each.Value->Source.Chunk);
		}
	}
	for (const TPair<uint64, TSharedPtr<FPiece>>& Each : Pieces)
	{
		if (Each.Value->bWanted && Overlaps(*Each.Value, Blending))
		{
			Waiting.Add(Each.Value->Source.Chunk);
		}
	}
	TArray<LfChunk> Lingering;
	for (auto Each = Pieces.CreateIterator(); Each; ++Each)
	{
		const FPiece& Piece = *Each.Value();
		if (Piece.bWanted)
		{
			continue;
		}
		if (Piece.bShown && Overlaps(Piece, Waiting))
		{
			Lingering.Add(Piece.Source.Chunk);
			continue;
		}
		Terrain.DestroyPart(Piece.Ground.Get());
		Terrain.DestroyPart(Piece.Water.Get());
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
		for (UProceduralMeshComponent* Component : {Piece.Ground.Get(), Piece.Water.Get()})
		{
			if (Component)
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

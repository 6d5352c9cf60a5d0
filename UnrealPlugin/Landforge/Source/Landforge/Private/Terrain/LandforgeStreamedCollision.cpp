// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Terrain/LandforgeStreamedCollision.h"

#include "AI/NavigationSystemBase.h"
#include "HAL/PlatformTime.h"
#include "LandforgeMeshData.h"
#include "LandforgeStreamedTerrain.h"

bool FLandforgeStreamedCollision::Update(const FLandforgeStream& Stream, const TArray<LfViewer>& Viewers, double Deadline)
{
	// Further than a pawn is wide, or moves in a frame.
	constexpr double UnderfootM = 10.0;
	for (auto Each = Pieces.CreateIterator(); Each; ++Each)
	{
		FPiece& Piece = Each.Value();
		Piece.bWanted = false;
		if (Piece.bCooking && Piece.Component.IsValid() && Piece.Component->GetBodySetup() != Piece.OldBody)
		{
			Piece.bCooking = false;
			FNavigationSystem::UpdateComponentData(*Piece.Component.Get());
		}
	}

	bool bComplete = true;
	bool bHasTime = true;
	for (const LfChunk& Chunk : Stream.GetChunks())
	{
		if ((Chunk.flags & LF_CHUNK_SOLID) == 0)
		{
			continue;
		}
		FLandforgeChunk Listed;
		Listed.Chunk = Chunk;
		const bool bUnderfoot =
			Viewers.ContainsByPredicate([&Listed](const LfViewer& Viewer) { return Viewer.solid_m > 0.0 && Listed.DistanceM(Viewer.at) <= UnderfootM; });
		FPiece* Piece = Pieces.Find(PlaceOf(Chunk));
		if (Piece)
		{
			Piece->bWanted = true;
		}
		if (Piece && Piece->Source.Chunk.id >= Chunk.id && !(bUnderfoot && Piece->bCooking))
		{
			continue;
		}
		if (bUnderfoot || bHasTime)
		{
			Cook(Stream.Fetch(Chunk), Terrain.bGroundReady && !bUnderfoot);
			bHasTime = FPlatformTime::Seconds() < Deadline;
		}
		else
		{
			bComplete = false;
		}
	}
	for (const LfViewer& Viewer : Viewers)
	{
		if (Viewer.solid_m > 0.0 && Stream.Contains(Viewer.at))
		{
			RequireUnder(Stream, Viewer.at);
		}
	}

	for (auto Each = Pieces.CreateIterator(); Each; ++Each)
	{
		if (!Each.Value().bWanted)
		{
			Terrain.DestroyMesh(Each.Value().Component.Get());
			Each.RemoveCurrent();
		}
	}
	return bComplete;
}

/** A body that has outrun the stream holds the frame up, and does not fall. While the game loads, nothing waits. */
void FLandforgeStreamedCollision::RequireUnder(const FLandforgeStream& Stream, const LfPoint& Body)
{
	for (auto Each = Pieces.CreateIterator(); Each; ++Each)
	{
		if (!Each.Value().bCooking && Each.Value().Source.DistanceM(Body) == 0.0)
		{
			Each.Value().bWanted = true;
			return;
		}
	}
	if (Terrain.bGroundReady)
	{
		Require(Stream.WaitAt(Body));
	}
}

void FLandforgeStreamedCollision::Require(const FLandforgeChunk& Source)
{
	const FPiece* Piece = Pieces.Find(PlaceOf(Source.Chunk));
	if (!Piece || Piece->bCooking || Piece->Source.Chunk.id != Source.Chunk.id)
	{
		Cook(Source, false);
	}
}

void FLandforgeStreamedCollision::Cook(const FLandforgeChunk& Source, bool bInBackground)
{
	FLandforgeMeshData Mesh;
	FString Unused;
	if (!Source.Window.IsValid() || !FLandforgeMeshData::StreamedChunk(*Source.Window, Source.Chunk, false, false, Mesh, Unused))
	{
		return;
	}
	FPiece& Piece = Pieces.FindOrAdd(PlaceOf(Source.Chunk));
	Piece.Source = Source;
	Piece.bWanted = true;
	if (!Piece.Component.IsValid())
	{
		Piece.Component = TWeakObjectPtr<UProceduralMeshComponent>(Terrain.MakeMesh(Source.Corner, true));
	}
	UProceduralMeshComponent& Component = *Piece.Component.Get();
	Component.bUseAsyncCooking = bInBackground;
	Component.bUseComplexAsSimpleCollision = true;
	Component.SetVisibility(false);
	Mesh.ApplyTo(Component, true);
	// After it is filled, since navigation reads its bounds now.
	if (!Component.IsRegistered())
	{
		Component.RegisterComponent();
	}
	Piece.bCooking = bInBackground;
	Piece.OldBody = Component.GetBodySetup();
	if (!bInBackground)
	{
		FNavigationSystem::UpdateComponentData(Component);
	}
}

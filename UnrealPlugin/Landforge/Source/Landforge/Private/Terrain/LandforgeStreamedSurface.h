// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "Async/Async.h"
#include "CoreMinimal.h"
#include "LandforgeMeshData.h"
#include "Terrain/LandforgeStream.h"
#include "UObject/WeakObjectPtrTemplates.h"

class ALandforgeStreamedTerrain;
class UMaterialInterface;

/** The drawn chunks of a stream, with their water. One stays until all that replace it can be shown in the same frame. */
class FLandforgeStreamedSurface
{
public:
	explicit FLandforgeStreamedSurface(ALandforgeStreamedTerrain& InTerrain) : Terrain(InTerrain) {}

	/** Builds until the deadline, and at least one chunk. It gives whether every drawn chunk shows. */
	bool Update(const FLandforgeStream& Stream, double Deadline);

	/** Above the ground that shows, or 0 where none does. */
	double GetAltitude(const FLandforgeStream& Stream, const FVector& Location) const;

private:
	struct FMeshes
	{
		FLandforgeMeshData Ground;
		FLandforgeMeshData Water;
	};

	struct FPiece
	{
		FLandforgeChunk Source;
		TFuture<FMeshes> Task;
		TArray<TWeakObjectPtr<UProceduralMeshComponent>> Components;
		bool bBuilt = false;
		bool bShown = false;
		bool bWanted = true;
	};

	void StartMeshes(FPiece& Piece) const;
	void Build(FPiece& Piece) const;
	void Swap(const TArray<LfChunk>& Unbuilt);

	ALandforgeStreamedTerrain& Terrain;

	/** By their chunks' ids. */
	TMap<uint64, TSharedPtr<FPiece>> Pieces;
};

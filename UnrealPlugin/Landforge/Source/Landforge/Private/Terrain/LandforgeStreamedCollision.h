// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Terrain/LandforgeStream.h"
#include "UObject/WeakObjectPtrTemplates.h"

class ALandforgeStreamedTerrain;
class UBodySetup;
class UProceduralMeshComponent;

/** The solid chunks of a stream, unseen. Once the ground is ready, those that nothing stands on are cooked in the background. */
class FLandforgeStreamedCollision
{
public:
	explicit FLandforgeStreamedCollision(ALandforgeStreamedTerrain& InTerrain) : Terrain(InTerrain) {}

	/** Builds until the deadline, and all that is under the viewers' bodies. It gives whether every solid chunk is built. */
	bool Update(const FLandforgeStream& Stream, const TArray<LfViewer>& Viewers, double Deadline);

	/** Makes a chunk solid now, unless it is so already. */
	void Require(const FLandforgeChunk& Source);

private:
	struct FPiece
	{
		FLandforgeChunk Source;
		TWeakObjectPtr<UProceduralMeshComponent> Component;

		/** While it cooks in the background, the body setup that will be replaced. It is only compared. */
		const UBodySetup* OldBody = nullptr;
		bool bCooking = false;
		bool bWanted = true;
	};

	static FIntPoint PlaceOf(const LfChunk& Chunk) { return FIntPoint(static_cast<int32>(Chunk.x), static_cast<int32>(Chunk.y)); }

	void Cook(const FLandforgeChunk& Source, bool bInBackground);
	void RequireUnder(const FLandforgeStream& Stream, const LfPoint& Body);

	ALandforgeStreamedTerrain& Terrain;
	TMap<FIntPoint, FPiece> Pieces;
};

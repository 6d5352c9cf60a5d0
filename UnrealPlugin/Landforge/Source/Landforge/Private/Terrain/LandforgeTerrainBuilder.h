// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Terrain/LandforgeTerrainPart.h"

/** Builds one world's parts for a terrain actor, the most urgent tiles first, for as long as each frame allows. */
class FLandforgeTerrainBuilder
{
public:
	/** The terrain keeps the world alive. */
	FLandforgeTerrainBuilder(ALandforgeTerrain& InTerrain, const ULandforgeWorld& InWorld);

	/** Bodies are the locations in the level that need collision, each as low as it may soon be. */
	void Update(const TArray<FVector>& Bodies, float DeltaSeconds, double BudgetSeconds);

	/** Builds only the collision right under these locations. */
	void BuildUnder(const TArray<FVector>& Bodies);

	/** Builds the collision under a location now, and counts it as a body for a while. */
	void Hold(const FVector& Location);

	void Clear();

	/** The share that is done of what the ground needs to be ready. */
	float GetGroundFraction() const { return GroundFraction; }

private:
	struct FHold
	{
		FVector Location;
		float SecondsLeft;
	};

	/** False, adding nothing, for a location that is nowhere near any map. */
	bool AddToFocus(const FVector& Location, TArray<FVector>& OutPositions) const;
	TArray<FLandforgeChore> Plan(const FLandforgeFocus& Focus) const;

	ALandforgeTerrain& Terrain;
	const ULandforgeWorld& World;
	TArray<TSharedRef<FLandforgeTerrainPart>> Parts;
	TArray<FHold> Holds;
	int32 GroundChoresDone = 0;
	float GroundFraction = 0.0f;
	bool bGroundWasReady = false;
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Operations/LandforgeOperation.h"

class ULandforgeWorld;
struct FLandforgeFeatureShape;

/** Stands the level's player start on a baked landscape. It waits for no bake. */
class FLandforgePlayerStart : public FLandforgeOperation
{
public:
	using FLandforgeOperation::FLandforgeOperation;

	/** Dry and gentle ground near the largest settlement among the shapes, or else near the middle of the map. */
	static bool FindSpot(const ULandforgeWorld& World, const TArray<FLandforgeFeatureShape>& Shapes, FVector& OutOnMap);

	void Start();

private:
	virtual bool Finish(const FLandforgeWorldPtr& Data) override { return false; }
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeFeature.h"

class FLandforgeWorldData;

/** What a feature actor or a PCG spline is made from. */
struct LANDFORGE_API FLandforgeFeatureShape
{
	bool IsLoop() const { return Info.Kind != ELandforgeFeatureKind::River && Info.Kind != ELandforgeFeatureKind::Road; }

	/** Of a spline's point. Its Y is a river's or a road's width in metres. */
	FVector GetScaleAt(int32 Index) const;

	FLandforgeFeatureInfo Info;

	/** These are in centimetres from the map's north-west corner at sea level. */
	FVector Location = FVector::ZeroVector;
	TArray<FVector> Points;

	/** Beyond those that every feature of its kind has. */
	TArray<FName> Tags;
};

namespace Landforge
{
/** The indexes of the points that a line needs, for no other to be further from it than these, seen from above and in height. */
LANDFORGE_API TArray<int32> ThinLine(const TArray<FVector>& Points, double SidewaysCm, double HeightCm);

/** Rivers, lakes and the sea. */
LANDFORGE_API void ListWater(const FLandforgeWorldData& World, TArray<FLandforgeFeatureShape>& Out);

/** Settlements and roads. */
LANDFORGE_API void ListPlaces(const FLandforgeWorldData& World, TArray<FLandforgeFeatureShape>& Out);
}

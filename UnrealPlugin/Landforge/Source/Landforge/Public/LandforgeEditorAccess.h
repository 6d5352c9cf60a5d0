// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// What the editor module needs of the library, which only this module links.

#include "CoreMinimal.h"
#include "LandforgeBake.h"
#include "LandforgeFeature.h"

#if WITH_EDITOR

/** A world as a landscape takes it. The views last as long as the world does. */
struct FLandforgeLandscapeView
{
	int32 QuadsPerSection = 0;
	int32 SectionsPerSide = 0;

	/** Of the actor, from the map's north-west corner at sea level. */
	FVector Location = FVector::ZeroVector;
	FVector Scale = FVector::OneVector;

	TArrayView<const uint16> Heights;

	/** In the order of the world's layer names and mask names. */
	TArray<TArrayView<const uint8>> Layers;
	TArray<TArrayView<const uint8>> Masks;
};

struct FLandforgeFeatureShape
{
	FLandforgeFeatureInfo Info;

	/** These are in centimetres from the map's north-west corner at sea level. */
	FVector Location = FVector::ZeroVector;
	TArray<FVector> Points;

	/** Beyond those that every feature of its kind has. */
	TArray<FName> Tags;
};

struct FLandforgePicture
{
	FIntPoint Size = FIntPoint(0, 0);
	TArray<FColor> Pixels;
};

struct FLandforgeHeightmapReport
{
	/** What the file holds, what a bake must still be told and what it would repair; a sentence to a line. */
	FString Text;
	FIntPoint SuggestedSize = FIntPoint(0, 0);
};

namespace Landforge
{
LANDFORGE_API FLandforgeLandscapeView ViewAsLandscape(const FLandforgeWorldData& World);

/** Rivers, lakes and the sea. */
LANDFORGE_API void ListWater(const FLandforgeWorldData& World, TArray<FLandforgeFeatureShape>& Out);

/** Settlements and roads. */
LANDFORGE_API void ListPlaces(const FLandforgeWorldData& World, TArray<FLandforgeFeatureShape>& Out);

/** From Plates on, each is an overlay on the map. */
enum class EPictureKind : uint8
{
	Map,
	Perspective,
	Plates,
	Rainfall,
	Biomes,
	LandUse,
	Regions,
};

LANDFORGE_API bool DrawPicture(const FLandforgeWorldData& World, EPictureKind Kind, int32 MaxSide, FLandforgePicture& Out, FString& OutError);

LANDFORGE_API bool InspectHeightmap(const FLandforgeBakeRequest& Request, FLandforgeHeightmapReport& Out, FString& OutError);

/** The heights of the first and the last code of a landscape actor with this Z scale, this far above sea level. */
LANDFORGE_API bool GetHeightRange(double LocationZCm, double ScaleZ, double& OutLowM, double& OutHighM, FString& OutError);

/** A landscape's heights as an input of a bake. */
LANDFORGE_API FLandforgeBakeImage MakeHeightImage(const TArray<uint16>& Heights, int32 Width);
}

#endif

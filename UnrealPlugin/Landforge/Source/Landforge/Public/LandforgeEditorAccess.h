// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// Heights on their way between the library, which only this module links, and the editor module.

#include "CoreMinimal.h"
#include "LandforgeBake.h"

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

struct FLandforgeHeightmapReport
{
	/** What the file holds, what a bake must still be told and what it would repair; a sentence to a line. */
	FString Text;
	FIntPoint SuggestedSize = FIntPoint(0, 0);
};

namespace Landforge
{
/** Of the linked library. */
LANDFORGE_API int32 GetGeneratorVersion();

LANDFORGE_API FLandforgeLandscapeView ViewAsLandscape(const FLandforgeWorldData& World);

LANDFORGE_API bool InspectHeightmap(const FLandforgeBakeRequest& Request, FLandforgeHeightmapReport& Out, FString& OutError);

/** The size that a recipe of `Size` vertices bakes. */
LANDFORGE_API bool GetNearestSize(FIntPoint Size, FIntPoint& Out, FString& OutError);

/** The heights of the first and the last code of a landscape actor with this Z scale, this far above sea level. */
LANDFORGE_API bool GetHeightRange(double LocationZCm, double ScaleZ, double& OutLowM, double& OutHighM, FString& OutError);

/** A landscape's heights as an input of a bake. */
LANDFORGE_API FLandforgeBakeImage MakeHeightImage(const TArray<uint16>& Heights, int32 Width);
}

#endif

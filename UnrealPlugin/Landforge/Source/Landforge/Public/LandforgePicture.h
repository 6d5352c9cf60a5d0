// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "LandforgePicture.generated.h"

class FLandforgeWorldData;
class UTexture2D;

/** From Plates on, each is an overlay on the map. */
UENUM(BlueprintType)
enum class ELandforgePictureKind : uint8
{
	Map,
	Perspective,
	Plates,
	Rainfall,
	Biomes,
	/** Needs an atlas. */
	LandUse,
	/** Their borders. Needs an atlas. */
	Regions,
};

namespace Landforge
{
/** A transient texture. Null, with the reason, if it cannot be drawn. */
LANDFORGE_API UTexture2D* DrawPicture(const FLandforgeWorldData& World, ELandforgePictureKind Kind, int32 MaxSide, FString& OutError);
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"

class ALandscape;
class FLandforgeWorldData;
class UMaterialInterface;
struct FLandforgeFeatureShape;

namespace Landforge
{
/** Updates the landscape's feature actors in place, adds those that are new and removes those that are gone. */
void PlaceFeatures(ALandscape& Landscape, const FLandforgeWorldData& Data, const TArray<FLandforgeFeatureShape>& Shapes, UMaterialInterface* WaterMaterial,
	TArray<FString>& OutWarnings);
}

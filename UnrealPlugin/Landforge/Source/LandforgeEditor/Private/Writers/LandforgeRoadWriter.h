// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"

class ALandscape;
struct FLandforgeFeatureShape;

namespace Landforge
{
/** Replaces the landscape splines of the last bake with the roads among the shapes. Splines that were drawn by hand stay. */
void PlaceRoadSplines(ALandscape& Landscape, const TArray<FLandforgeFeatureShape>& Shapes);
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"

class AActor;
class UObject;

namespace Landforge
{
/** Gives the terrain actors that were just placed lit materials, in place of the engine's unlit one. */
void GiveTerrainsMaterials(UObject* PlacedAsset, const TArray<AActor*>& Actors);
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"

class ALandscape;

namespace LandforgeWater
{
/** Gives every river, lake and sea of a baked landscape a body of the Water plugin, updating those that it has. */
void MakeBodies(ALandscape* Landscape);
}

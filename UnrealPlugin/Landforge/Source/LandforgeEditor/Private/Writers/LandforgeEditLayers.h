// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// The heights of any landscape's edit layers. The callers have loaded all of it.

#include "CoreMinimal.h"
#include "Misc/Guid.h"

class ALandscape;

namespace Landforge
{
/** For parts of an actor's transform, which may have been through 32-bit floats. */
bool IsSameMeasure(double A, double B);

/** Writes the edit layer that is being edited. */
void WriteLayerHeights(ALandscape& Landscape, const FIntRect& Extent, const uint16* Heights);

/** Accessors hold locks on textures, so none may be alive. */
void MergeEditLayers(ALandscape& Landscape);

bool HasEditLayer(ALandscape& Landscape, const FGuid& Layer);

/** The first and the last vertex. False if the loaded components do not fill that rectangle. */
bool GetWholeExtent(const ALandscape& Landscape, FIntRect& Out);

/** The heights of all edit layers together, apart from the one of that name. */
TArray<uint16> ReadHeightsWithout(ALandscape& Landscape, const FIntRect& Extent, FName EditLayer);

/** Makes the named edit layer hold the step from one set of heights to another. False if it cannot be created. */
bool WriteHeightChange(ALandscape& Landscape, const FIntRect& Extent, FName EditLayer, const TArray<uint16>& From, TArrayView<const uint16> To);
}

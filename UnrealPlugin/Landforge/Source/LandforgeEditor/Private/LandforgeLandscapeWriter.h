// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// Every call that makes, reads or writes a landscape. The callers have checked that it can succeed.

#include "CoreMinimal.h"

class ALandscape;
class UWorld;
struct FLandforgeLandscapeOptions;
struct FLandforgeLandscapeView;
struct FLandforgePaintPlan;

namespace Landforge
{
/** With the world on an edit layer of ours, an empty one above it, and a bake record. Null if it cannot be spawned. */
ALandscape* CreateLandscape(
	UWorld& World, FIntPoint Size, const FLandforgeLandscapeView& View, const FLandforgePaintPlan& Paint, const FLandforgeLandscapeOptions& Options);

/** Replaces what our edit layer holds. With bNewRange the landscape also takes the world's Z scale. */
void RewriteLandscape(ALandscape& Landscape, const FLandforgeLandscapeView& View, const FLandforgePaintPlan& Paint, bool bNewRange);

bool HasEditLayer(ALandscape& Landscape, const FGuid& Layer);

/** The first and the last vertex. False if the loaded components do not fill that rectangle. */
bool GetWholeExtent(const ALandscape& Landscape, FIntRect& Out);

/** The heights of all edit layers together, apart from the one of that name. */
TArray<uint16> ReadHeightsWithout(ALandscape& Landscape, const FIntRect& Extent, FName EditLayer);

/** Makes the named edit layer hold the step from one set of heights to another. False if it cannot be created. */
bool WriteHeightChange(ALandscape& Landscape, const FIntRect& Extent, FName EditLayer, const TArray<uint16>& From, TArrayView<const uint16> To);
}

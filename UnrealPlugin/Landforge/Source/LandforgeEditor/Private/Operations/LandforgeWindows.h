// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// Windows of a world, and the regions that tile it. A region is a window whose corner is a multiple of its size.

#include "CoreMinimal.h"

class ALandscape;
struct FLandforgeRecipeSettings;

namespace Landforge
{
bool IsWindow(const FLandforgeRecipeSettings& Settings);

/** Such a world has the extent of its heightmap, and not that of its settings. */
bool HasHeightmap(const FLandforgeRecipeSettings& Settings);

/** Unset where the library is to choose a spot. */
TOptional<FVector2D> GetWindowCornerM(const FLandforgeRecipeSettings& Settings);

/** Unset takes the corner out. */
void SetWindowCornerM(FLandforgeRecipeSettings& Settings, const TOptional<FVector2D>& CornerM);

/** With its size rounded as a bake rounds it. */
FVector2D GetWindowExtentM(const FLandforgeRecipeSettings& Settings);

/** Of a window's world, as its settings have it. */
FVector2D GetWorldExtentM(const FLandforgeRecipeSettings& Settings);

/** Whether one run of the editor can bake every region. */
bool CheckRegions(const FLandforgeRecipeSettings& Settings, FString& OutError);

/** The corner of the region after a landscape's own, row by row from the north-west. Unset after the last. */
TOptional<FVector2D> FindNextRegionM(const ALandscape& Landscape);
}

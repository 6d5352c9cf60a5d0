// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// The assets that a bake makes. One that exists is used as it is, so your changes to it last.

#include "CoreMinimal.h"

class ULandforgeRecipe;
class ULandscapeLayerInfoObject;
class UMaterialInterface;

namespace Landforge
{
bool CheckAssetFolder(const FString& Folder, FString& OutError);

/** Blends a flat colour for each layer. Other layers or colours give another asset. */
UMaterialInterface* GetSimpleLandscapeMaterial(const FString& Folder, const TArray<FName>& Layers, const TArray<FColor>& Colors);

/** Lights the vertex colours of a terrain actor. */
UMaterialInterface* GetSimpleMeshMaterial(const FString& Folder);

UMaterialInterface* GetSimpleWaterMaterial(const FString& Folder);

ULandscapeLayerInfoObject* GetPaintLayerAsset(const FString& Folder, FName Layer, bool bBlended);

/** Always a new asset. */
ULandforgeRecipe* CopyToRecipeAsset(const FString& Folder, const ULandforgeRecipe& From);
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"

class ALandscape;
class FLandforgeWorldData;
class ULandscapeLayerInfoObject;
class UMaterialInterface;
class UWorld;
struct FLandforgeLandscapeOptions;
struct FLandforgeLandscapeView;

/** One layer of the landscape, and the world's layers or mask that go into it. */
struct FLandforgePaintLayer
{
	FName Name;
	bool bBlended = true;
	TArray<TArrayView<const uint8>> Sources;
	ULandscapeLayerInfoObject* Asset = nullptr;

	/** The sum of the sources. */
	TArray<uint8> MakeWeights(int32 VertexCount) const;
};

/** The material and layers that a landscape is to get. It lives for one frame, so it holds plain pointers. */
struct FLandforgePaintPlan
{
	/** Matches the world's layers to the material's, and changes nothing. Landscape is null for a new one. */
	bool Make(const FLandforgeWorldData& Data, const FLandforgeLandscapeView& View, const ALandscape* Landscape, const FLandforgeLandscapeOptions& Options,
		FString& OutError);

	/** Finds or makes the assets. */
	void GetAssets(UWorld& World, const ALandscape* Landscape, const FLandforgeLandscapeOptions& Options);

	/** Changes the layers' assets, so it belongs in the undo step. */
	void SetPhysicalMaterials(const FLandforgeLandscapeOptions& Options) const;

	UMaterialInterface* Material = nullptr;
	bool bSimpleMaterial = false;
	TArray<FLandforgePaintLayer> Layers;
	TArray<FString> Warnings;

private:
	bool AddPaintLayers(const FLandforgeWorldData& Data, const FLandforgeLandscapeView& View, const FLandforgeLandscapeOptions& Options, FString& OutError);
	void GetLayerAssets(UWorld& World, const ALandscape* Landscape, const FLandforgeLandscapeOptions& Options);
	void GetOwnMaterial(const ALandscape* Landscape, const FLandforgeLandscapeOptions& Options);

	/** Of the blended layers, which come first. */
	TArray<FColor> Colors;
};

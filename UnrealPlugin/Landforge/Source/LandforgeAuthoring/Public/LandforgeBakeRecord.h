// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "LandforgeBakeRecord.generated.h"

class ALandscape;
class ULandforgeRecipe;
class ULandscapeLayerInfoObject;
class UMaterialInterface;

/** How a baked world is put into a level. */
USTRUCT(BlueprintType)
struct LANDFORGEAUTHORING_API FLandforgeLandscapeOptions
{
	GENERATED_BODY()

	/** With none, the landscape keeps the material that you gave it, or gets a simple one in the layers' colours. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** Without it the landscape gets heights alone. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	bool bPaintLayers = true;

	/** From a layer of the recipe to one of your material, where their names differ. Several may share one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	TMap<FName, FName> LayerNames;

	/** Your layer info assets. Those that a landscape in the level already uses are found without being listed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	TArray<TObjectPtr<ULandscapeLayerInfoObject>> LayerAssets;

	/** Masks to add as unblended layers, for PCG and materials: "wetness" becomes the layer Mask_wetness. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	TArray<FName> Masks;

	/** Rivers, lakes and the sea. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actors")
	bool bPlaceWater = true;

	/** With none, a plain blue one is made. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actors")
	TObjectPtr<UMaterialInterface> WaterMaterial = nullptr;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actors")
	bool bPlaceSettlementsAndRoads = true;

	/** Where a new landscape has its north-west corner, at sea level. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "New Landscape")
	FVector Origin = FVector::ZeroVector;

	/** Under World Partition, how many components a side go into each streaming proxy. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "New Landscape", meta = (ClampMin = "1", ClampMax = "16"))
	int32 ComponentsPerProxy = 2;

	/** Where materials and layer info assets are made. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Assets")
	FString AssetFolder = TEXT("/Game/Landforge");
};

/** Sits on a baked landscape, and holds what its next bake must know. It is not cooked. */
UCLASS()
class LANDFORGEAUTHORING_API ULandforgeBakeRecord : public UActorComponent
{
	GENERATED_BODY()

public:
	ULandforgeBakeRecord();

	/** Null if Landforge did not make the landscape. */
	static ULandforgeBakeRecord* Of(const ALandscape* Landscape);

	/** From centimetres on the map, with sea level at 0, to the level. It follows the landscape when that is moved. */
	FTransform GetMapToLevel() const;

	/** The first and the last vertex. */
	FIntRect GetExtent() const { return FIntRect(0, 0, Size.X - 1, Size.Y - 1); }

	/** None for a landscape that came from a folder. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Landforge")
	TObjectPtr<ULandforgeRecipe> Recipe;

	/** Of the world that was last put here. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Landforge")
	FString Hash;

	/** The version of the generator that baked it. A record from before this was kept is of the first. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Landforge")
	int32 Generator = 1;

	/** Those of the last bake. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Landforge")
	FLandforgeLandscapeOptions Options;

	/** The landscape's features carry it too. */
	UPROPERTY()
	FGuid LandscapeId;

	UPROPERTY()
	FGuid EditLayer;

	/** Of what the last bake left on that edit layer. 0 if it is not known. */
	UPROPERTY()
	uint32 EditLayerChecksum = 0;

	/** In vertices. */
	UPROPERTY()
	FIntPoint Size = FIntPoint(0, 0);

	/** The height of the landscape actor above sea level. */
	UPROPERTY()
	double AboveSeaCm = 0.0;

	/** The layers that have weights on our edit layer. */
	UPROPERTY()
	TArray<FName> PaintedLayers;

	/** The material, if it is one that Landforge made. */
	UPROPERTY()
	TObjectPtr<UMaterialInterface> SimpleMaterial;
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "LandforgeTerrainTypes.h"
#include "LandforgeBakeRecord.generated.h"

class ALandscape;
class ULandforgeRecipe;
class ULandforgeWorldAsset;
class ULandscapeGrassType;
class ULandscapeLayerInfoObject;
class UMaterialInterface;
class UPhysicalMaterial;
class UStaticMesh;

/** How a baked world is put into a level. */
USTRUCT(BlueprintType)
struct LANDFORGEAUTHORING_API FLandforgeLandscapeOptions
{
	GENERATED_BODY()

	/** With none, the landscape keeps the material that you gave it, or gets one with slots for each layer's textures. */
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

	/** By the landscape's layer. Each is set on that layer's asset, for footsteps and tyres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	TMap<FName, TObjectPtr<UPhysicalMaterial>> PhysicalMaterials;

	/** By the landscape's layer, for the material that Landforge makes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Paint")
	TMap<FName, TObjectPtr<ULandscapeGrassType>> Grass;

	/** Trees and rocks. A bake replaces those that the last one placed, and leaves what you have painted. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Foliage")
	TArray<FLandforgeScatterMesh> Foliage;

	/** Rivers, lakes and the sea. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actors")
	bool bPlaceWater = true;

	/** With none, a plain blue one is made. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actors")
	TObjectPtr<UMaterialInterface> WaterMaterial = nullptr;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actors")
	bool bPlaceSettlementsAndRoads = true;

	/** Lays the roads as landscape splines too. They do not deform the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actors", meta = (EditCondition = "bPlaceSettlementsAndRoads"))
	bool bRoadSplines = true;

	/** It runs along its X axis, and is scaled to each road's width. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actors", meta = (EditCondition = "bRoadSplines"))
	TObjectPtr<UStaticMesh> RoadMesh = nullptr;

	/** Turns the landscape's Enable Nanite on, and builds its Nanite meshes after each bake. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering")
	bool bNanite = false;

	/** Where the world has its north-west corner, at sea level. A window stands at its own place, counted from there. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "New Landscape")
	FVector Origin = FVector::ZeroVector;

	/** Under World Partition, how many components a side go into each streaming proxy. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "New Landscape", meta = (ClampMin = "1", ClampMax = "16"))
	int32 ComponentsPerProxy = 2;

	/** Where materials and layer info assets are made. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Assets")
	FString AssetFolder = TEXT("/Game/Landforge");

	/** Each bake stores its world here, for PCG and for a game's queries. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Assets")
	TObjectPtr<ULandforgeWorldAsset> WorldAsset = nullptr;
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

	/** The same from centimetres in the whole world, which differ only for a window. */
	FTransform GetWorldToLevel() const;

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

	UPROPERTY()
	bool bIsWindow = false;

	/** Its north-west corner in the world. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Landforge")
	FVector2D CornerM = FVector2D::ZeroVector;

	/** The height of the landscape actor above sea level. */
	UPROPERTY()
	double AboveSeaCm = 0.0;

	/** The layers that have weights on our edit layer. */
	UPROPERTY()
	TArray<FName> PaintedLayers;

	UPROPERTY()
	bool bHasFoliage = false;

	/** Dry, level ground for a player start, in the map's centimetres. */
	UPROPERTY()
	FVector Start = FVector::ZeroVector;

	UPROPERTY()
	bool bHasStart = false;

	/** The material, if it is one that Landforge made. */
	UPROPERTY()
	TObjectPtr<UMaterialInterface> SimpleMaterial;
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Atlas/LandforgeAtlasTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "LandforgePicture.h"
#include "LandforgeAtlasLibrary.generated.h"

class ULandforgeWorld;
class UMaterialInstanceDynamic;
class UTexture2D;

/**
 * A world's regions, settlements, roads, waters and names. Locations are in the level, in centimetres.
 * A world without an atlas has only the waters. Any other question that cannot be answered logs a warning.
 */
UCLASS()
class LANDFORGE_API ULandforgeAtlasLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Regions are numbered from 0. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Atlas")
	static int32 GetRegionCount(const ULandforgeWorld* World);

	UFUNCTION(BlueprintPure, Category = "Landforge|Atlas")
	static FLandforgeRegion GetRegion(const ULandforgeWorld* World, int32 Region);

	/** Beyond the edge of the map it is the one at the edge. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Atlas")
	static int32 FindRegionAt(const ULandforgeWorld* World, FVector Location);

	/** The regions on the easiest way, with both ends, or none if there is no way. Steep land counts as longer. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Atlas")
	static TArray<int32> FindRegionPath(const ULandforgeWorld* World, int32 From, int32 To, ELandforgeTravel Travel = ELandforgeTravel::Overland);

	/** The largest first. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Atlas")
	static TArray<FLandforgeSettlement> GetSettlements(const ULandforgeWorld* World);

	UFUNCTION(BlueprintCallable, Category = "Landforge|Atlas")
	static TArray<FLandforgeRoad> GetRoads(const ULandforgeWorld* World);

	/** The highest first. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Atlas")
	static TArray<FLandforgePeak> GetPeaks(const ULandforgeWorld* World);

	/** In the order of their ids. A world without an atlas has them too, without names. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Atlas")
	static TArray<FLandforgeRiver> GetRivers(const ULandforgeWorld* World);

	/** In the order of their ids. A world without an atlas has them too, without names. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Atlas")
	static TArray<FLandforgeLake> GetLakes(const ULandforgeWorld* World);

	/** A picture of the world. A map has north up and a pixel to a vertex, or fewer if a side would exceed Max Side (8 to 8192). */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Atlas", meta = (Keywords = "minimap picture"))
	static UTexture2D* CreateMapTexture(const ULandforgeWorld* World, ELandforgePictureKind Kind = ELandforgePictureKind::Map, int32 MaxSide = 1024);

	/**
	 * The textures for LandforgeAtlas.ush. Max Side is the longer side of the region map, up to 8192.
	 * A material, if one is given, gets them as its parameters Regions, Terrain and LandUse.
	 */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Atlas")
	static FLandforgeAtlasTextures CreateAtlasTextures(const ULandforgeWorld* World, UMaterialInstanceDynamic* Material, int32 MaxSide = 1024);
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Atlas/LandforgeAtlasTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "LandforgeAtlasLibrary.generated.h"

class ULandforgeWorld;
class UMaterialInstanceDynamic;

/**
 * A world's regions, settlements, roads and names. Locations are in the level, in centimetres.
 * A world without an atlas has none of them. Any other question that cannot be answered logs a warning.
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

	/** Only the largest rivers have one; for the rest it is empty. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Atlas")
	static FString GetRiverName(const ULandforgeWorld* World, int32 River);

	/** Only the largest lakes have one; for the rest it is empty. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Atlas")
	static FString GetLakeName(const ULandforgeWorld* World, int32 Lake);

	/**
	 * The textures for LandforgeAtlas.ush. MaxSide is the longer side of the region map, up to 8192.
	 * A material, if one is given, gets them as its parameters Regions, Terrain and LandUse.
	 */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Atlas")
	static FLandforgeAtlasTextures CreateAtlasTextures(const ULandforgeWorld* World, UMaterialInstanceDynamic* Material, int32 MaxSide = 1024);
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeQueryTypes.generated.h"

/** The parts of a world that a stored copy may leave out. Heights, biomes, water and the recipe are always kept. */
UENUM(BlueprintType, meta = (Bitflags, UseEnumValuesAsMaskValuesInEditor = "true"))
enum class ELandforgeChannel : uint8
{
	None = 0 UMETA(Hidden),
	Layers = 1,
	Masks = 2,
	Plates = 4,
	Atlas = 8,
};

UENUM(BlueprintType)
enum class ELandforgeBiome : uint8
{
	Sea,
	Lake,
	Ice,
	Tundra,
	Taiga,
	Forest,
	Rainforest,
	Grassland,
	Shrubland,
	Savanna,
	Desert,
	Wetland,
};

/** What is under a location. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeGround
{
	GENERATED_BODY()

	/** The location, moved up or down onto the ground. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Location = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Normal = FVector::UpVector;

	/** In degrees. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	float Slope = 0.0f;

	/** Of the sea, a lake or a river over the ground, in centimetres; 0 where it is dry. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double WaterDepth = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	ELandforgeBiome Biome = ELandforgeBiome::Sea;

	/** The paint layer with the most weight. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FName Layer = NAME_None;

	/** False beyond the edge of the map, where the rest describes the nearest edge. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bOnMap = false;
};

/** The point of a river's centre line that is nearest to a location. Lengths are in centimetres. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeNearestRiver
{
	GENERATED_BODY()

	/** The river's number, or -1 if the world has none. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 River = -1;

	/** On the water's surface. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Location = FVector::ZeroVector;

	/** Measured level. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double Distance = 0.0;

	/** Of the water, in centimetres a second. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Velocity = FVector::ZeroVector;

	/** Of its channel in the ground, which is never under about three cells. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double Width = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double Depth = 0.0;
};

/** Where a ray first goes under the ground. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeRayHit
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bHit = false;

	/** The end of the ray if it missed. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Location = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Normal = FVector::ZeroVector;

	/** 0 at the start of the ray and 1 at its end. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double Fraction = 1.0;
};

/** What makes a site for a spawn point or a base. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeSiteRule
{
	GENERATED_BODY()

	/** Another number gives other sites. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	int32 Seed = 0;

	/** The ground is level and dry this far round each site. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", Units = "cm"))
	double Radius = 1000.0;

	/** The steepest ground that counts as level. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", ClampMax = "90", Units = "deg"))
	double MaxSlope = 8.0;

	/** The least distance between sites. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", Units = "cm"))
	double Spacing = 20000.0;

	/** The steepest ground on the way from one site to another. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", ClampMax = "90", Units = "deg"))
	double WalkSlope = 40.0;

	/** The deepest water on that way. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", Units = "cm"))
	double WadeDepth = 100.0;
};

/** Where trees or rocks may stand. Changing a limit removes or adds points, and moves none. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeScatterRule
{
	GENERATED_BODY()

	/** Rules with the same seed and spacing choose from the same points. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	int32 Seed = 0;

	/** No two points are nearer than this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "1", Units = "cm"))
	double Spacing = 1000.0;

	/** The share of the points that are kept. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", ClampMax = "1"))
	double Density = 1.0;

	/** A paint layer, or else a mask, whose weight thins the points. None keeps them all. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FName Layer = NAME_None;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", ClampMax = "90", Units = "deg"))
	double MinSlope = 0.0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", ClampMax = "90", Units = "deg"))
	double MaxSlope = 35.0;

	/** Above sea level. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (Units = "cm"))
	double MinHeight = -10000000.0;

	/** Above sea level. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (Units = "cm"))
	double MaxHeight = 10000000.0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", Units = "cm"))
	double MinWaterDepth = 0.0;

	/** 0 keeps to dry ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", Units = "cm"))
	double MaxWaterDepth = 0.0;

	/** The least distance from a river's bank. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (ClampMin = "0", Units = "cm"))
	double RiverClearance = 0.0;
};

USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeScatterPoint
{
	GENERATED_BODY()

	/** Unique among the points of one seed and spacing, and the same in every area and on every machine. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int64 Id = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Location = FVector::ZeroVector;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Normal = FVector::UpVector;

	/** In degrees. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	float Yaw = 0.0f;

	/** From 0 to 1, to choose a size or a variant with. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	float Random = 0.0f;
};

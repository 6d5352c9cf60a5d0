// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeQueryTypes.h"
#include "UObject/Object.h"
#include "LandforgeAtlasTypes.generated.h"

class UTexture2D;

UENUM(BlueprintType)
enum class ELandforgeSettlementKind : uint8
{
	/** Under 150 people. */
	Hamlet,
	/** Under 600 people. */
	Village,
	/** Under 2500 people. */
	Town,
	City,
};

UENUM(BlueprintType)
enum class ELandforgeTravel : uint8
{
	/** Through regions that are at least a third land. */
	Overland,
	/** Through regions that are at least a third water. */
	ByWater,
	Any,
};

/** Land by use, in square kilometres. It adds up to a region's area. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeLandUse
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double ForestKm2 = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double HabitationKm2 = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double FarmKm2 = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double BareKm2 = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double MountainKm2 = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double WaterKm2 = 0.0;
};

USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeNeighbor
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Region = INDEX_NONE;

	/** What rivers carry out to it, less what they carry in from it, in cubic metres a second. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	float FlowM3PerSecond = 0.0f;
};

USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeRegion
{
	GENERATED_BODY()

	/** -1 if there is no such region. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Id = INDEX_NONE;

	/** At the mean height of its land. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Center = FVector::ZeroVector;

	/** Clockwise from above, at the height of the centre. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TArray<FVector> Outline;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TArray<FLandforgeNeighbor> Neighbors;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double AreaKm2 = 0.0;

	/** As it was baked. An economy has its own. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FLandforgeLandUse LandUse;

	/** In a year. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	float RainfallMmPerYear = 0.0f;

	/** The commonest. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	ELandforgeBiome Biome = ELandforgeBiome::Sea;

	/** The one that works this land, or -1. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Settlement = INDEX_NONE;
};

USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeSettlement
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Id = INDEX_NONE;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FString Name;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	ELandforgeSettlementKind Kind = ELandforgeSettlementKind::Hamlet;

	/** On the ground. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Location = FVector::ZeroVector;

	/** Of the built-up area, in centimetres. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double Radius = 0.0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Population = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Region = INDEX_NONE;

	/** Whether it stands by the sea. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bHarbour = false;
};

USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeBridge
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 River = INDEX_NONE;

	/** On one bank. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Start = FVector::ZeroVector;

	/** On the other. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector End = FVector::ZeroVector;
};

/** A stretch of road. Each end is at a settlement or on an earlier road. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeRoad
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Id = INDEX_NONE;

	/** On the ground, or on the deck of a bridge. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TArray<FVector> Points;

	/** In centimetres. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double Width = 0.0;

	/** In centimetres. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double Length = 0.0;

	/** One of the two that it was built to join. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 FromSettlement = INDEX_NONE;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 ToSettlement = INDEX_NONE;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TArray<FLandforgeBridge> Bridges;
};

USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgePeak
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FString Name;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FVector Location = FVector::ZeroVector;
};

USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeRiver
{
	GENERATED_BODY()

	/** As Find Nearest River and bridges give it. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Id = INDEX_NONE;

	/** Only the largest rivers have one. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FString Name;

	/** The centre line on the water's surface, from the source. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TArray<FVector> Points;

	/** At each point, in centimetres. Its channel in the ground is never under about three cells wide. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TArray<double> Widths;
};

USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeLake
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Id = INDEX_NONE;

	/** Only the largest lakes have one. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FString Name;

	/** The shore, at the height of the water. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TArray<FVector> Outline;
};

/** What LandforgeAtlas.ush draws from. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeAtlasTextures
{
	GENERATED_BODY()

	/** Over the whole map: which region and which of its sub-tiles is there. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TObjectPtr<UTexture2D> Regions = nullptr;

	/** A texel for each region: what never changes. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TObjectPtr<UTexture2D> Terrain = nullptr;

	/** A texel for each region. An economy can rewrite it. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TObjectPtr<UTexture2D> LandUse = nullptr;
};

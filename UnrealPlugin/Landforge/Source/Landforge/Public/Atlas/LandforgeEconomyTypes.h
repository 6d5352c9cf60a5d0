// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Atlas/LandforgeAtlasTypes.h"
#include "LandforgeEconomyTypes.generated.h"

UENUM(BlueprintType)
enum class ELandforgeOrder : uint8
{
	/** Plough bare land, then woods. The farm is never given up. */
	FoundFarm,
	/** Cut a wood down for its timber. Trees seed the bare land again over the years. */
	FellWood,
};

UENUM(BlueprintType)
enum class ELandforgeOccupation : uint8
{
	Child,
	Farmer,
	Woodcutter,
	/** Hunts, herds or fishes. */
	Forager,
	Trader,
};

UENUM(BlueprintType)
enum class ELandforgeEconomyEventKind : uint8
{
	Born,
	/** Detail is the occupation. */
	BeganWork,
	/** Detail is the settlement that was left. */
	Moved,
	/** Detail is the age in years. */
	Died,
	/** Detail is the kind of settlement that it now is. */
	Grew,
	/** Detail is the kind of settlement that it now is. */
	Shrank,
	/** The food ran out, for the first time in a year or more. */
	Famine,
	/** Detail is the order. */
	OrderDone,
};

/** A settlement as it is today. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeSettlementState
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	ELandforgeSettlementKind Kind = ELandforgeSettlementKind::Hamlet;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Population = 0;

	/** In store. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double FoodKg = 0.0;

	/** In store. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double TimberKg = 0.0;

	/** Made on the last day. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double FoodKgPerDay = 0.0;

	/** Made on the last day. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	double TimberKgPerDay = 0.0;
};

/** One of the sample of people who have names. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgePerson
{
	GENERATED_BODY()

	/** From 1, and never used again. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int64 Id = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FString Name;

	/** Below 0 for those who were there on the first day. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 BornDay = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Settlement = INDEX_NONE;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	ELandforgeOccupation Occupation = ELandforgeOccupation::Child;
};

USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeEconomyEvent
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	ELandforgeEconomyEventKind Kind = ELandforgeEconomyEventKind::Born;

	/** An English sentence. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FString Text;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Day = 0;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Settlement = INDEX_NONE;

	/** A person's id, or 0. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int64 Person = 0;

	/** Where an order was carried out, or -1. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Region = INDEX_NONE;

	/** Its meaning depends on the kind. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	int32 Detail = 0;
};

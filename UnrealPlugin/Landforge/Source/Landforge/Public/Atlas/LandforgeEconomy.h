// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Atlas/LandforgeEconomyTypes.h"
#include "LandforgeOutcome.h"
#include "UObject/Object.h"
#include "LandforgeEconomy.generated.h"

class ULandforgeWorld;
struct LfEconomy;

/**
 * A world's people, food, timber and land over time. The same world, seed and orders give the same history on every
 * machine. A question that cannot be answered logs a warning and gives default values.
 */
UCLASS(BlueprintType, Transient)
class LANDFORGE_API ULandforgeEconomy : public UObject
{
	GENERATED_BODY()

public:
	/** Starts on the first day. The seed decides the weather and each person's fate. Gives none, and the reason, for a world without an atlas. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Economy")
	static ULandforgeEconomy* CreateEconomy(const ULandforgeWorld* World, int64 Seed, FString& Error);

	/** Carries on from Save Economy To Bytes. The world must have the hash of the one that it was saved in. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Economy")
	static ULandforgeEconomy* LoadEconomyFromBytes(const ULandforgeWorld* World, const TArray<uint8>& Bytes, FString& Error);

	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Landforge|Economy")
	TArray<uint8> SaveEconomyToBytes() const;

	/** Lets any time pass, from a frame's share of a day to centuries. How it is cut up changes nothing. Gives what happened, or the last 4096 events of it. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Economy", meta = (ReturnDisplayName = "Events"))
	TArray<FLandforgeEconomyEvent> Advance(double Days);

	/** The people who work the region carry out their orders one after another, and an event ends each. False, with the reason, where there is no such land. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Economy")
	FLandforgeOutcome GiveOrder(ELandforgeOrder Order, int32 Region, double AreaKm2);

	/** Since it began. A year has 365. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Economy")
	double GetElapsedDays() const;

	UFUNCTION(BlueprintPure, Category = "Landforge|Economy")
	FLandforgeSettlementState GetSettlementState(int32 Settlement) const;

	UFUNCTION(BlueprintPure, Category = "Landforge|Economy")
	FLandforgeLandUse GetLandUse(int32 Region) const;

	/** The living people who have names. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Landforge|Economy")
	TArray<FLandforgePerson> GetPeople() const;

	/** Rewrites the small land use texture of Create Atlas Textures, if the land has changed. The other two never do. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Landforge|Economy")
	void UpdateAtlasTextures(const FLandforgeAtlasTextures& Textures) const;

	virtual void BeginDestroy() override;

private:
	static ULandforgeEconomy* Adopt(LfEconomy* Made);

	LfEconomy* Handle = nullptr;
};

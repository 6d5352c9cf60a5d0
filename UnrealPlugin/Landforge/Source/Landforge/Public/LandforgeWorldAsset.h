// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "LandforgeOutcome.h"
#include "LandforgeWorldAsset.generated.h"

class ULandforgeWorld;

/** A baked world that ships with the game, so that nobody has to wait for a bake. */
UCLASS(BlueprintType)
class LANDFORGE_API ULandforgeWorldAsset : public UDataAsset
{
	GENERATED_BODY()

public:
	/** Replaces what the asset holds. A failure leaves it as it was. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Storage")
	FLandforgeOutcome StoreWorld(
		const ULandforgeWorld* World, UPARAM(meta = (Bitmask, BitmaskEnum = "/Script/Landforge.ELandforgeChannel")) int32 Channels = 15);

	/** Decompresses a new copy of the world each time, so keep the result. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Landforge|Storage")
	ULandforgeWorld* LoadWorld(FString& Error) const;

	/** A world.lfw. Empty, with the reason, before a world is stored. */
	const TArray<uint8>& GetBytes(FString& OutError) const;

	/** Of the stored world. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Landforge")
	FString Hash;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Landforge")
	float Megabytes = 0.0f;

private:
	UPROPERTY()
	TArray<uint8> StoredBytes;
};

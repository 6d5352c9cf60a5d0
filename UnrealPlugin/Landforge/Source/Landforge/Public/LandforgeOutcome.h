// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeOutcome.generated.h"

/** Whether a call worked. It is no plain bool, because Python would then hide the reason for a failure. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeOutcome
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bSucceeded = false;

	/** Why it failed, if it did. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FString Error;
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeContactComponent.h"
#include "Subsystems/WorldSubsystem.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "LandforgeContactRegistry.generated.h"

/** The contact components that are in play in one level. */
UCLASS()
class ULandforgeContactRegistry : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	/** By id, so that thousands can leave in one frame. */
	TMap<int64, TWeakObjectPtr<ULandforgeContactComponent>> Components;
	int64 LastId = -MAX_int64;
};

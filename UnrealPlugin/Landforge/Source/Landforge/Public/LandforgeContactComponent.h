// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "LandforgeTrackerTypes.h"
#include "LandforgeContactComponent.generated.h"

/** Gives its actor an icon in the level's trackers while it is in play and not hidden. It does not tick. */
UCLASS(ClassGroup = "Landforge", meta = (BlueprintSpawnableComponent, DisplayName = "Landforge Contact"))
class LANDFORGE_API ULandforgeContactComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FLandforgeIconStyle Style;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bShown = true;

	/** Off, the icon points where the actor faces. On, it points where the actor moves, or last moved. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bPointsAlongVelocity = false;

	/** From the actor's location, along the world's axes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FVector Offset = FVector::ZeroVector;

	/** Its id in every tracker, from Begin Play on. These count up from the lowest 64-bit integer, clear of your own. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Tracker")
	int64 GetContactId() const;

	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
	int64 ContactId = 0;
};

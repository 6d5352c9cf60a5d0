#pragma once

#include "GameFramework/Actor.h"

class APawn;
class ULocalPlayer;

// Seen in: Cesium, ue-mcp; GetLocalPlayer in public callers (SActorCanvas.cpp). A test sets the StandIn members.
class APlayerController : public AActor
{
	STAND_IN_CLASS(APlayerController, AActor)
	bool IsLocalController() const { return StandInLocal; }
	void GetPlayerViewPoint(FVector& OutLocation, FRotator& OutRotation) const
	{
		OutLocation = StandInViewLocation;
		OutRotation = StandInViewRotation;
	}
	APawn* GetPawn() const { return StandInPawn; }
	ULocalPlayer* GetLocalPlayer() const { return StandInLocalPlayer; }

	bool StandInLocal = true;
	APawn* StandInPawn = nullptr;
	FVector StandInViewLocation{0, 0, 0};
	FRotator StandInViewRotation{0, 0, 0};
	ULocalPlayer* StandInLocalPlayer = nullptr;
};

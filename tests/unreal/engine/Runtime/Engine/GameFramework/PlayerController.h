#pragma once

#include "GameFramework/Actor.h"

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
	ULocalPlayer* GetLocalPlayer() const { return StandInLocalPlayer; }

	bool StandInLocal = true;
	FVector StandInViewLocation{0, 0, 0};
	FRotator StandInViewRotation{0, 0, 0};
	ULocalPlayer* StandInLocalPlayer = nullptr;
};

#pragma once

#include "GameFramework/Actor.h"

// Seen in: OneButtonLevelGeneration, Unreal-AI-Landscape
class AWaterZone : public AActor
{
	STAND_IN_REFLECTED(AWaterZone, AActor)
	AWaterZone() { RootComponent = CreateDefaultSubobject<USceneComponent>(u"Root"); }
	void SetZoneExtent(FVector2D Extent) { ZoneExtent = Extent; }
	FVector2D GetZoneExtent() const { return ZoneExtent; }

private:
	FVector2D ZoneExtent{51200, 51200};
};

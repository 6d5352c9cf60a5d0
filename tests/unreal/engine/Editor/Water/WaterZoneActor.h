#pragma once

#include "GameFramework/Actor.h"

// Seen in: OneButtonLevelGeneration, Unreal-AI-Landscape, UEAgent. The resolution's getter is not exported.
class AWaterZone : public AActor
{
	STAND_IN_REFLECTED(AWaterZone, AActor)
	AWaterZone() { RootComponent = CreateDefaultSubobject<USceneComponent>(u"Root"); }
	void SetZoneExtent(FVector2D Extent) { ZoneExtent = Extent; }
	FVector2D GetZoneExtent() const { return ZoneExtent; }
	void SetRenderTargetResolution(FIntPoint Resolution) { StandInResolution = Resolution; }
	void StandInApplyEditorDefaults() override { StandInHasHorizon = true; }
	FIntPoint StandInResolution{512, 512};
	bool StandInHasHorizon = false;

private:
	FVector2D ZoneExtent{51200, 51200};
};

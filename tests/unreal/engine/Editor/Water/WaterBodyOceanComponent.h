#pragma once

#include "WaterBodyComponent.h"

// Seen in: OneButtonLevelGeneration
class UWaterBodyOceanComponent : public UWaterBodyComponent
{
	STAND_IN_CLASS(UWaterBodyOceanComponent, UWaterBodyComponent)
	void SetCollisionExtents(const FVector& Extents) { CollisionExtents = Extents; }
	FVector GetCollisionExtents() const { return CollisionExtents; }
	void FillWaterZoneWithOcean() {}

private:
	FVector CollisionExtents{100, 100, 100};
};

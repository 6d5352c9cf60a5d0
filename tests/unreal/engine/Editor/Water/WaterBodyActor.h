#pragma once

#include "GameFramework/Actor.h"
#include "WaterBodyComponent.h"
#include "WaterSplineComponent.h"

// Seen in: OneButtonLevelGeneration, Unreal-AI-Landscape, UEAgent
class AWaterBody : public AActor
{
	STAND_IN_REFLECTED(AWaterBody, AActor)
	AWaterBody() { RootComponent = Spline; }
	UWaterBodyComponent* GetWaterBodyComponent() const { return FindComponentByClass<UWaterBodyComponent>(); }
	UWaterSplineComponent* GetWaterSpline() const { return Spline; }
	void SetWaterWaves(class UWaterWavesBase* Waves) { StandInWaveHeightCm = Waves ? StandInWaveHeightCm : 0; }
	double StandInWaveHeightCm = 0;

private:
	UWaterSplineComponent* Spline = CreateDefaultSubobject<UWaterSplineComponent>(u"Spline");
};

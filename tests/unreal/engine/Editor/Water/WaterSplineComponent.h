#pragma once

#include "Components/SplineComponent.h"

// Seen in: OneButtonLevelGeneration, Unreal-AI-Landscape
class UWaterSplineComponent : public USplineComponent
{
	STAND_IN_CLASS(UWaterSplineComponent, USplineComponent)
};

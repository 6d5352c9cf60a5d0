#pragma once

#include "WaterBodyActor.h"
#include "WaterBodyOceanComponent.h"

// Seen in: OneButtonLevelGeneration
class AWaterBodyOcean : public AWaterBody
{
	STAND_IN_REFLECTED(AWaterBodyOcean, AWaterBody)
	AWaterBodyOcean() { CreateDefaultSubobject<UWaterBodyOceanComponent>(u"Body"); }
	void StandInApplyEditorDefaults() override { StandInWaveHeightCm = 508; }
};

#pragma once

#include "WaterBodyActor.h"

// Seen in: UEAgent
class AWaterBodyLake : public AWaterBody
{
	STAND_IN_REFLECTED(AWaterBodyLake, AWaterBody)
	AWaterBodyLake() { CreateDefaultSubobject<UWaterBodyComponent>(u"Body"); }
	void StandInApplyEditorDefaults() override { StandInWaveHeightCm = 508; }
};

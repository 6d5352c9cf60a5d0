#pragma once

#include "WaterBodyActor.h"

// Seen in: Unreal-AI-Landscape
class AWaterBodyLake : public AWaterBody
{
	STAND_IN_REFLECTED(AWaterBodyLake, AWaterBody)
	AWaterBodyLake() { CreateDefaultSubobject<UWaterBodyComponent>(u"Body"); }
};

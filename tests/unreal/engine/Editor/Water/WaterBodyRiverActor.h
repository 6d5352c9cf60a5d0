#pragma once

#include "WaterBodyActor.h"

// Seen in: OneButtonLevelGeneration, Unreal-AI-Landscape
class AWaterBodyRiver : public AWaterBody
{
	STAND_IN_REFLECTED(AWaterBodyRiver, AWaterBody)
	AWaterBodyRiver() { CreateDefaultSubobject<UWaterBodyComponent>(u"Body"); }
};

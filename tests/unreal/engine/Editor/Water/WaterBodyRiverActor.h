#pragma once

#include "WaterBodyActor.h"

// Seen in: OneButtonLevelGeneration
class AWaterBodyRiver : public AWaterBody
{
	STAND_IN_REFLECTED(AWaterBodyRiver, AWaterBody)
	AWaterBodyRiver() { CreateDefaultSubobject<UWaterBodyComponent>(u"Body"); }
};

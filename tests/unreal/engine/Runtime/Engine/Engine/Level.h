#pragma once

#include "Engine/EngineTypes.h"

// Seen in: Cesium, ue-mcp
class ULevel : public UObject
{
	STAND_IN_CLASS(ULevel, UObject)
	bool StandInLocked = false;
};

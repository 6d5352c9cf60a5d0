#pragma once

#include "CoreMinimal.h"

// Seen in: Cesium, ue-mcp
struct FApp
{
	static bool CanEverRender() { return StandInRenders && !IsRunningDedicatedServer(); }
	static bool IsUnattended() { return StandInUnattended; }
	static inline bool StandInRenders = true, StandInUnattended = false;
};

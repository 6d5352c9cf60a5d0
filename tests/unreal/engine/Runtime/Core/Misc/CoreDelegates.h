#pragma once

#include "CoreMinimal.h"

// Seen in: VibeUE, Cesium
struct FCoreDelegates
{
	static inline FSimpleMulticastDelegate OnPreExit, OnEnginePreExit;
};

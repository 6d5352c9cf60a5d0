#pragma once

#include "UObject/Object.h"

// Seen in: Cesium
struct FPropertyChangedEvent
{
	FName GetPropertyName() const { return StandInName; }
	FName StandInName;
};

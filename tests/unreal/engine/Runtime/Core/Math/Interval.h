#pragma once

#include "CoreTypes.h"

// Seen in: VibeUE
struct FInt32Interval
{
	FInt32Interval(int32 InMin, int32 InMax) : Min(InMin), Max(InMax) {}
	int32 Min, Max;
};

#pragma once

#include "CoreTypes.h"

// Seen in: public callers
struct FPlatformMisc
{
	static int32 NumberOfCoresIncludingHyperthreads() { return 6; }
};

#pragma once

#include "Engine/Level.h"

// Seen in: public callers
struct FLevelUtils
{
	static bool IsLevelLocked(ULevel* Level) { return Level->StandInLocked; }
};

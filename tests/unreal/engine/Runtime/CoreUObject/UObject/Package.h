#pragma once

#include "UObject/Object.h"

// Seen in: VibeUE, ue-mcp
class UPackage : public UObject
{
	STAND_IN_CLASS(UPackage, UObject)
	bool IsDirty() const { return StandInDirty; }
	bool StandInDirty = false;
};

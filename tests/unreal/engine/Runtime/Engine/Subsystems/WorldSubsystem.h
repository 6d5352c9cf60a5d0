#pragma once

#include "UObject/Object.h"

// Seen in: ue-mcp, public callers (HexGridSubsystem.h)
class UWorldSubsystem : public UObject
{
	STAND_IN_CLASS(UWorldSubsystem, UObject)
};

#pragma once

#include "UObject/Object.h"

// Seen in: ue-mcp
class UPhysicalMaterial : public UObject
{
	STAND_IN_CLASS(UPhysicalMaterial, UObject)
};

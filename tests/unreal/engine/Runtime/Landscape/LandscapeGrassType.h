#pragma once

#include "UObject/Object.h"

// Seen in: VibeUE
class ULandscapeGrassType : public UObject
{
	STAND_IN_CLASS(ULandscapeGrassType, UObject)
};

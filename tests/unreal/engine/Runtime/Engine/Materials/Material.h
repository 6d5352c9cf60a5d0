#pragma once

#include "Materials/MaterialInterface.h"

// Seen in: VibeUE
class UMaterial : public UMaterialInterface
{
	STAND_IN_CLASS(UMaterial, UMaterialInterface)
};

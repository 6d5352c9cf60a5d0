#pragma once

#include "Materials/MaterialInterface.h"

class UMaterialExpression;

// Seen in: VibeUE
enum EMaterialProperty { MP_BaseColor, MP_Roughness };

// Seen in: VibeUE
class UMaterial : public UMaterialInterface
{
	STAND_IN_CLASS(UMaterial, UMaterialInterface)
	UMaterialExpression* StandInOutputs[2] = {};
};

#pragma once

#include "Materials/MaterialExpression.h"
#include "Materials/MaterialInterface.h"

// Seen in: VibeUE
enum EMaterialProperty
{
	MP_BaseColor,
	MP_Roughness
};

// Seen in: VibeUE
class UMaterial : public UMaterialInterface
{
	STAND_IN_CLASS(UMaterial, UMaterialInterface)
#if WITH_EDITOR
	void PostEditChangeProperty(FPropertyChangedEvent&) override { StandInOutputs[MP_BaseColor]->StandInAddLayerNames(StandInLayerNames); }
#endif
	UMaterialExpression* StandInOutputs[2] = {};
};

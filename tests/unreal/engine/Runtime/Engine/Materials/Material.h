#pragma once

#include "Materials/MaterialExpression.h"
#include "Materials/MaterialInterface.h"

// Seen in: VibeUE, ue-mcp
enum EMaterialProperty
{
	MP_BaseColor,
	MP_Roughness,
	MP_Normal,
	MP_OpacityMask
};
enum EBlendMode
{
	BLEND_Opaque,
	BLEND_Masked
};

// Seen in: VibeUE, ue-mcp, unreal-stub
class UMaterial : public UMaterialInterface
{
	STAND_IN_CLASS(UMaterial, UMaterialInterface)
#if WITH_EDITOR
	void PostEditChangeProperty(FPropertyChangedEvent&) override
	{
		for (const UMaterialExpression* Output : StandInOutputs)
			if (Output)
				Output->StandInCompile(StandInUse);
		if (StandInGrassOutput)
			StandInGrassOutput->StandInCompile(StandInUse);
		// Of 16, a landscape and the lighting take several.
		check(StandInUse.Samplers <= 10);
		StandInLayerNames = StandInUse.Layers;
	}
#endif
	TEnumAsByte<EBlendMode> BlendMode = BLEND_Opaque;
	bool bTangentSpaceNormal = true;
	UMaterialExpression* StandInOutputs[4] = {};
	UMaterialExpression* StandInGrassOutput = nullptr;
	StandIn::FMaterialUse StandInUse;
};

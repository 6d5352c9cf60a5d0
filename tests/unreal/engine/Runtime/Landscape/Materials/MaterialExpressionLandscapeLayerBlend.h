#pragma once

#include "Materials/MaterialExpression.h"

// Seen in: VibeUE
enum ELandscapeLayerBlendType
{
	LB_WeightBlend
};

// Seen in: VibeUE, Epic API 5.5
struct FLayerBlendInput
{
	FName LayerName;
	TEnumAsByte<ELandscapeLayerBlendType> BlendType;
	float PreviewWeight = 0;
	FExpressionInput LayerInput;
};

// Seen in: VibeUE, Gaea2Unreal
class UMaterialExpressionLandscapeLayerBlend : public UMaterialExpression
{
	STAND_IN_CLASS(UMaterialExpressionLandscapeLayerBlend, UMaterialExpression)
	void StandInCompile(StandIn::FMaterialUse& Use) const override
	{
		for (const FLayerBlendInput& Layer : Layers)
		{
			Use.Layers.AddUnique(Layer.LayerName);
			Super::StandInCompile(Layer.LayerInput, Use);
		}
	}
	TArray<FLayerBlendInput> Layers;
};

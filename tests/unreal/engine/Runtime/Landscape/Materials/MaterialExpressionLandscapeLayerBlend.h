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
	FVector ConstLayerInput{0, 0, 0};
};

// Seen in: VibeUE, Gaea2Unreal
class UMaterialExpressionLandscapeLayerBlend : public UMaterialExpression
{
	STAND_IN_CLASS(UMaterialExpressionLandscapeLayerBlend, UMaterialExpression)
	void StandInAddLayerNames(TArray<FName>& Names) const override
	{
		for (const FLayerBlendInput& Layer : Layers)
			Names.Add(Layer.LayerName);
	}
	TArray<FLayerBlendInput> Layers;
};

#pragma once

#include "Materials/MaterialExpression.h"

// Seen in: VibeUE
class UMaterialExpressionLandscapeLayerSample : public UMaterialExpression
{
	STAND_IN_CLASS(UMaterialExpressionLandscapeLayerSample, UMaterialExpression)
	void StandInCompile(StandIn::FMaterialUse& Use) const override { Use.Layers.AddUnique(ParameterName); }
	FName ParameterName;
};

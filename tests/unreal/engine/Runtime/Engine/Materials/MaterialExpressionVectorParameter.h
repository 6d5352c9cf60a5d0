#pragma once

#include "Materials/MaterialExpression.h"

// Seen in: VibeUE
class UMaterialExpressionVectorParameter : public UMaterialExpression
{
	STAND_IN_CLASS(UMaterialExpressionVectorParameter, UMaterialExpression)
	void StandInCompile(StandIn::FMaterialUse& Use) const override { Use.Parameters.AddUnique(ParameterName); }
	FName ParameterName, Group;
	FLinearColor DefaultValue;
};

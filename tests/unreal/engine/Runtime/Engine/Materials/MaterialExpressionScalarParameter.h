#pragma once

#include "Materials/MaterialExpression.h"

// Seen in: VibeUE
class UMaterialExpressionScalarParameter : public UMaterialExpression
{
	STAND_IN_CLASS(UMaterialExpressionScalarParameter, UMaterialExpression)
	void StandInCompile(StandIn::FMaterialUse& Use) const override { Use.Parameters.AddUnique(ParameterName); }
	FName ParameterName, Group;
	float DefaultValue = 0;
};

#pragma once

#include "Materials/MaterialExpression.h"

// Seen in: VibeUE, ue-mcp
class UMaterialExpressionConstant : public UMaterialExpression
{
	STAND_IN_CLASS(UMaterialExpressionConstant, UMaterialExpression)
	float R = 0;
};

#pragma once

#include "Materials/MaterialExpression.h"

// Seen in: VibeUE, ue-mcp
class UMaterialExpressionConstant3Vector : public UMaterialExpression
{
	STAND_IN_CLASS(UMaterialExpressionConstant3Vector, UMaterialExpression)
	FLinearColor Constant;
};

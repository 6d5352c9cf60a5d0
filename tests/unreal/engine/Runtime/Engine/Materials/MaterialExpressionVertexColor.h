#pragma once

#include "Materials/MaterialExpression.h"

// Seen in: Houdini
class UMaterialExpressionVertexColor : public UMaterialExpression
{
	STAND_IN_CLASS(UMaterialExpressionVertexColor, UMaterialExpression)
};

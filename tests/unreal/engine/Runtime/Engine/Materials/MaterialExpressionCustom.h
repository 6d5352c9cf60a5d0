#pragma once

#include "Materials/MaterialExpression.h"

// Seen in: VibeUE
enum ECustomMaterialOutputType
{
	CMOT_Float1,
	CMOT_Float2,
	CMOT_Float3
};
struct FCustomInput
{
	FName InputName;
	FExpressionInput Input;
};

// Seen in: VibeUE. A new one has an input already, and each input must be connected.
class UMaterialExpressionCustom : public UMaterialExpression
{
	STAND_IN_CLASS(UMaterialExpressionCustom, UMaterialExpression)
	void StandInCompile(StandIn::FMaterialUse& Use) const override
	{
		for (const FCustomInput& Each : Inputs)
		{
			check(Code.Contains(Each.InputName.ToString(), ESearchCase::CaseSensitive));
			Super::StandInCompile(Each.Input, Use);
		}
	}
	FString Code, Description;
	TEnumAsByte<ECustomMaterialOutputType> OutputType = CMOT_Float3;
	TArray<FCustomInput> Inputs = {FCustomInput()};
};

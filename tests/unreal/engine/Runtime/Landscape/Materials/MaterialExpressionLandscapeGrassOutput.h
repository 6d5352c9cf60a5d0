#pragma once

#include "LandscapeGrassType.h"
#include "Materials/Material.h"

// Seen in: VibeUE
struct FGrassInput
{
	FName Name;
	TObjectPtr<ULandscapeGrassType> GrassType;
	FExpressionInput Input;
};

// Seen in: VibeUE
class UMaterialExpressionLandscapeGrassOutput : public UMaterialExpression
{
	STAND_IN_CLASS(UMaterialExpressionLandscapeGrassOutput, UMaterialExpression)
	void PostInitProperties() override { CastChecked<UMaterial>(GetOuter())->StandInGrassOutput = this; }
	void StandInCompile(StandIn::FMaterialUse& Use) const override
	{
		for (const FGrassInput& Each : GrassTypes)
		{
			Use.Grass.Add(Each.Name);
			Super::StandInCompile(Each.Input, Use);
		}
	}
	TArray<FGrassInput> GrassTypes = {FGrassInput()};
};

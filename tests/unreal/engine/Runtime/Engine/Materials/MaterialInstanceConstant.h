#pragma once

#include "Materials/MaterialInterface.h"

// Seen in: ue-mcp, unreal-stub. The engine's values are structs that name their parameter.
class UMaterialInstanceConstant : public UMaterialInterface
{
	STAND_IN_CLASS(UMaterialInstanceConstant, UMaterialInterface)
	void SetParentEditorOnly(UMaterialInterface* NewParent)
	{
		Parent = NewParent;
		StandInLayerNames = NewParent->StandInLayerNames;
	}
	TObjectPtr<UMaterialInterface> Parent;
	TArray<FName> ScalarParameterValues, VectorParameterValues, TextureParameterValues;
};

#pragma once

#include "Materials/MaterialInterface.h"

class UTexture;

// Seen in: Cesium
class UMaterialInstanceDynamic : public UMaterialInterface
{
	STAND_IN_CLASS(UMaterialInstanceDynamic, UMaterialInterface)
	static UMaterialInstanceDynamic* Create(UMaterialInterface* ParentMaterial, UObject* InOuter)
	{
		UMaterialInstanceDynamic* Made = NewObject<UMaterialInstanceDynamic>(InOuter);
		Made->Parent = ParentMaterial;
		return Made;
	}
	void SetScalarParameterValue(FName ParameterName, float Value) { StandInScalars.Add(ParameterName, Value); }
	void SetVectorParameterValue(FName ParameterName, FLinearColor Value) { StandInVectors.Add(ParameterName, Value); }
	void SetTextureParameterValue(FName ParameterName, UTexture* Value) { StandInTextures.Add(ParameterName, Value); }
	TObjectPtr<UMaterialInterface> Parent;
	TMap<FName, float> StandInScalars;
	TMap<FName, FLinearColor> StandInVectors;
	TMap<FName, UTexture*> StandInTextures;
};

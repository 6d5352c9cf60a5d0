#pragma once

#include "Editor.h"
#include "Materials/Material.h"
#include "Materials/MaterialExpression.h"

// Seen in: VibeUE, Epic API 5.5
struct UMaterialEditingLibrary
{
	static UMaterialExpression* CreateMaterialExpression(UMaterial* Material, TSubclassOf<UMaterialExpression> Class, int32, int32)
	{
		// Undoing the step would take the node out again.
		check(!GUndo);
		return NewObject<UMaterialExpression>(Material, Class.Get());
	}
	static bool ConnectMaterialProperty(UMaterialExpression* From, FString, EMaterialProperty Property)
	{
		return (Cast<UMaterial>(From->GetOuter())->StandInOutputs[Property] = From);
	}
};

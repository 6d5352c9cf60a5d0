#pragma once

#include "UObject/Object.h"

// Seen in: VibeUE
class UMaterialExpression : public UObject
{
	STAND_IN_CLASS(UMaterialExpression, UObject)
	virtual void StandInAddLayerNames(TArray<FName>&) const {}
};

#pragma once

#include "UObject/Object.h"

// Seen in: Cesium
class UBlueprintFunctionLibrary : public UObject
{
	STAND_IN_CLASS(UBlueprintFunctionLibrary, UObject)
};

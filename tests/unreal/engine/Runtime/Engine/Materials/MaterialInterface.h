#pragma once

#include "UObject/Object.h"

// Seen in: Cesium
class UMaterialInterface : public UObject
{
	STAND_IN_CLASS(UMaterialInterface, UObject)
	/** The landscape layers that its graph names. */
	TArray<FName> StandInLayerNames;
};

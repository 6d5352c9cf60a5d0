#pragma once

#include "UObject/Object.h"

// Seen in: Cesium
class UDataAsset : public UObject
{
	STAND_IN_CLASS(UDataAsset, UObject)
};

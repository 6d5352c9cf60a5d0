#pragma once

#include "UObject/Object.h"

// Seen in: Cesium
class UStaticMesh : public UObject
{
	STAND_IN_CLASS(UStaticMesh, UObject)
};

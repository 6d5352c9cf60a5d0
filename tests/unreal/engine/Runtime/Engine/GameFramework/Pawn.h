#pragma once

#include "GameFramework/Actor.h"

// Seen in: Cesium
class APawn : public AActor
{
	STAND_IN_CLASS(APawn, AActor)
};

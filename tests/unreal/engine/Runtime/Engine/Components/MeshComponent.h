#pragma once

#include "Components/PrimitiveComponent.h"

// Seen in: RealtimeMesh
class UMeshComponent : public UPrimitiveComponent
{
	STAND_IN_CLASS(UMeshComponent, UPrimitiveComponent)
};

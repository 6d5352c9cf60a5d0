#pragma once

#include "Components/MeshComponent.h"

class UStaticMesh;

// Seen in: Cesium, ue-mcp
class UStaticMeshComponent : public UMeshComponent
{
	STAND_IN_CLASS(UStaticMeshComponent, UMeshComponent)
	bool SetStaticMesh(UStaticMesh* NewMesh)
	{
		StaticMesh = NewMesh;
		return true;
	}
	TObjectPtr<UStaticMesh> GetStaticMesh() const { return StaticMesh; }

private:
	TObjectPtr<UStaticMesh> StaticMesh;
};

#pragma once

#include "Components/StaticMeshComponent.h"

// Seen in: Epic API 5.2, Epic API 5.5, ue-mcp
class UInstancedStaticMeshComponent : public UStaticMeshComponent
{
	STAND_IN_CLASS(UInstancedStaticMeshComponent, UStaticMeshComponent)
	TArray<int32> AddInstances(const TArray<FTransform>& InstanceTransforms, bool bShouldReturnIndices, bool bWorldSpace)
	{
		check(!bShouldReturnIndices);
		for (const FTransform& Each : InstanceTransforms)
			StandInInstances.Add(bWorldSpace ? Each : Each * GetComponentTransform());
		if (GetCollisionEnabled() != ECollisionEnabled::NoCollision)
			StandInBodies += InstanceTransforms.Num();
		return {};
	}
	virtual void ClearInstances()
	{
		StandInInstances.Reset();
		StandInBodies = 0;
	}
	void SetCullDistances(int32, int32 EndCullDistance) { StandInCullDistance = EndCullDistance; }

	/** In the level's space. */
	TArray<FTransform> StandInInstances;
	int32 StandInCullDistance = 0;
	/** In the physics scene. */
	int32 StandInBodies = 0;
};

#pragma once

#include "CoreMinimal.h"

class UFoliageType;

// Seen in: VibeUE, Houdini, public callers
struct FFoliageInstance
{
	FVector Location;
	FRotator Rotation;
	FVector3f DrawScale3D;
	FGuid ProceduralGuid;
};

// Seen in: VibeUE, Houdini
struct FFoliageInfo
{
	void AddInstances(const UFoliageType*, const TArray<const FFoliageInstance*>& Added)
	{
		for (const FFoliageInstance* Each : Added)
			Instances.Add(*Each);
	}
	void RemoveInstances(TArrayView<const int32> Indices, bool)
	{
		for (int32 Left = Indices.Num(); Left-- > 0;)
			Instances.RemoveAtSwap(Indices[Left]);
	}
	TArray<FFoliageInstance> Instances;
};

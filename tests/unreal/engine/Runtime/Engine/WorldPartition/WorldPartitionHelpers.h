#pragma once

#include "WorldPartition/WorldPartition.h"
#include "WorldPartition/WorldPartitionActorDescInstance.h"

// Seen in: ue-mcp. Deleted actors are listed too, as they are until a level is saved.
struct FWorldPartitionHelpers
{
	static void ForEachActorDescInstance(
		UWorldPartition* Partition, TSubclassOf<AActor> Class, TFunctionRef<bool(const FWorldPartitionActorDescInstance*)> Visit)
	{
		for (UObject* Object : StandIn::Objects())
		{
			const FWorldPartitionActorDescInstance Descriptor{Cast<AActor>(Object)};
			if (Object->IsA(Class) && Object->GetWorld() == Partition->GetWorld())
				Visit(&Descriptor);
		}
	}
};

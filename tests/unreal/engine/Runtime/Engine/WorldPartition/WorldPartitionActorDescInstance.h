#pragma once

#include "GameFramework/Actor.h"

// Seen in: ue-mcp
class FWorldPartitionActorDescInstance
{
public:
	const FGuid& GetGuid() const { return StandInActor->GetActorGuid(); }
	AActor* StandInActor;
};

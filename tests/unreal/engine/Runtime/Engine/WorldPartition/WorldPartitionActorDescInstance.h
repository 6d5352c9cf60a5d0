#pragma once

#include "GameFramework/Actor.h"

// Seen in: ue-mcp, public callers
class FWorldPartitionActorDescInstance
{
public:
	const FGuid& GetGuid() const { return StandInActor->GetActorGuid(); }
	FBox GetEditorBounds() const { return StandInActor->StandInBounds(); }
	AActor* StandInActor;
};

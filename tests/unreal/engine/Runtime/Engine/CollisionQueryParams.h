#pragma once

#include "CoreMinimal.h"

class AActor;

// Seen in: VibeUE, ue-mcp. Null is passed over.
struct FCollisionQueryParams
{
	void AddIgnoredActor(const AActor* Actor) { StandInIgnored.Add(Actor); }
	TArray<const AActor*> StandInIgnored;
};

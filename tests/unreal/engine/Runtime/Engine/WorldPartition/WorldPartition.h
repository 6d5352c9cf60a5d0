#pragma once

#include "GameFramework/Actor.h"

// Seen in: ue-mcp
class UWorldPartition : public UObject
{
	STAND_IN_CLASS(UWorldPartition, UObject)
	void PinActors(const TArray<FGuid>& Guids)
	{
		for (UObject* Object : StandIn::Objects())
			if (AActor* Actor = Cast<AActor>(Object); Actor && StandInCanLoad && Guids.Contains(Actor->GetActorGuid()))
				Actor->StandInLoaded = true;
	}
	bool StandInCanLoad = true;
};

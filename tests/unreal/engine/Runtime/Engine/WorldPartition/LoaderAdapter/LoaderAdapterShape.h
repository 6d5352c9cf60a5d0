#pragma once

#include "GameFramework/Actor.h"

// Seen in: LandscapeCombinator, public callers
class FLoaderAdapterShape
{
public:
	void Load()
	{
		for (UObject* Object : StandIn::Objects())
			if (AActor* Actor = Cast<AActor>(Object); Actor && StandInCanLoad && Actor->StandInBounds().Intersect(StandInBox))
				Actor->StandInLoaded = true;
	}
	FBox StandInBox;
	bool StandInCanLoad = true;
};

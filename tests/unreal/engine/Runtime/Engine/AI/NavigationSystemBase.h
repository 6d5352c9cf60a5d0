#pragma once

#include "Components/ActorComponent.h"
#include "StandInCore.h"

namespace StandIn
{
/** Each component whose geometry navigation was told to read again, once for each time. */
inline TArray<const UActorComponent*> NavigationUpdates;
inline const bool bNavigationReset = AfterEachTest([] { NavigationUpdates.Reset(); });
}

// Seen in: RealtimeMesh
namespace FNavigationSystem
{
inline void UpdateComponentData(UActorComponent& Component)
{
	if (Component.IsRegistered() && Component.StandInAffectsNavigation)
		StandIn::NavigationUpdates.Add(&Component);
}
}

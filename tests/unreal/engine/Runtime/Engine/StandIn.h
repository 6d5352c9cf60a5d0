#pragma once

// What test cases use to play the engine's part.

#include "Engine/World.h"
#include "Misc/AutomationTest.h"
#include "StandInCore.h"
#include "TextureResource.h"

namespace StandIn
{
/** An actor spawned in a game world begins play at once. */
UWorld* NewWorld(EWorldType::Type Type = EWorldType::Game);
/** One frame: game-thread tasks, tickers, then the actors and components that are playing. */
void Tick(float DeltaSeconds = 1.f / 60);
/** False if the time ran out. */
bool TickUntil(TFunctionRef<bool()> IsDone, double Seconds = 120);
}

#pragma once

#include "StandIn.h"

// Seen in: Epic API 5.5
struct FTestWorldWrapper
{
	bool CreateTestWorld(EWorldType::Type WorldType) { return (StandInWorld = StandIn::NewWorld(WorldType)); }
	bool BeginPlayInTestWorld() { return StandInWorld->IsGameWorld(); }
	bool TickTestWorld(float DeltaTime)
	{
		StandIn::Tick(DeltaTime);
		return true;
	}
	UWorld* GetTestWorld() const { return StandInWorld; }
	UWorld* StandInWorld = nullptr;
};

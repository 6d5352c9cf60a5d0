#pragma once

#include "Cooker/CookDependency.h"
#include "Misc/EngineVersionComparison.h"

#if UE_VERSION_OLDER_THAN(5, 6, 0)
#error "This header came with 5.6."
#endif

namespace UE::Cook
{
// Seen in: Epic API 5.8, public callers
enum class ECookEvent : uint8
{
	PlatformCookDependencies
};

// Seen in: Epic API 5.8, public callers
class FCookEventContext
{
public:
	bool IsCooking() const { return true; }
	void AddSaveBuildDependency(FCookDependency Dependency) { StandInDependencies.Add(Dependency.StandInName); }
	TArray<FString> StandInDependencies;
};
}

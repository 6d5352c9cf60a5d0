#pragma once

#include "Cooker/CookDependency.h"

// Seen in: Houdini, Epic API 5.5
class FObjectPreSaveContext
{
public:
	bool IsCooking() const { return StandInCooking; }
	void AddCookBuildDependency(UE::Cook::FCookDependency Dependency)
	{
		if (StandInDependencies)
			StandInDependencies->Add(Dependency.StandInName);
	}
	bool StandInCooking = false;
	TArray<FString>* StandInDependencies = nullptr;
};

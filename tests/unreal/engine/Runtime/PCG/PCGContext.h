#pragma once

#include "Data/PCGSpatialData.h"
#include "PCGSettings.h"

// Seen in: LandscapeCombinator, public callers
struct FPCGTaggedData
{
	TObjectPtr<const UPCGData> Data;
	TSet<FString> Tags;
	FName Pin;
};
struct FPCGDataCollection
{
	TArray<FPCGTaggedData> GetInputsByPin(const FName&) const { return TaggedData; }
	TArray<FPCGTaggedData> TaggedData;
};
struct FPCGContext
{
	template <class T>
	const T* GetInputSettings() const
	{
		return Cast<T>(StandInSettings);
	}
	FPCGDataCollection InputData, OutputData;
	const UPCGSettings* StandInSettings = nullptr;
	FString StandInErrors;
};

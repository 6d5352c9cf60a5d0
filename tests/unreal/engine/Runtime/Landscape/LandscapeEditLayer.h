#pragma once

#include "UObject/Object.h"

class ULandscapeLayerInfoObject;

// Seen in: LandscapeCombinator, Gaea2Unreal, public callers
class ULandscapeEditLayerBase
{
public:
	const FGuid& GetGuid() const { return StandInGuid; }
	void SetName(const FName& InName, bool) { StandInName = InName; }
	FGuid StandInGuid = FGuid::NewGuid();
	FName StandInName;
	TArray<uint16> StandInHeights;
	TMap<const void*, TArray<uint8>> StandInWeights;
};

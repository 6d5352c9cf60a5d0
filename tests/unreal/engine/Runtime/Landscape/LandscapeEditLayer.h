#pragma once

#include "LandscapeEditTypes.h"
#include "UObject/Object.h"

class ULandscapeLayerInfoObject;

// Seen in: LandscapeCombinator, Gaea2Unreal, Houdini, public callers
class ULandscapeEditLayerBase
{
public:
#if !UE_VERSION_OLDER_THAN(5, 6, 0)
	const FGuid& GetGuid() const { return StandInGuid; }
	void SetName(const FName& InName, bool) { StandInName = InName; }
	void SetLocked(bool bLocked, bool) { StandInLocked = bLocked; }
	bool IsVisible() const { return bVisible; }
	float GetAlphaForTargetType(ELandscapeToolTargetType) const { return HeightmapAlpha; }

protected:
#endif
	// In 5.5 these are fields of FLandscapeLayer.
	bool bVisible = true;
	float HeightmapAlpha = 1;

public:
	void StandInShow(bool bShown, float Alpha) { bVisible = bShown, HeightmapAlpha = Alpha; }
	float StandInStrength() const { return bVisible ? HeightmapAlpha : 0; }
	FGuid StandInGuid = FGuid::NewGuid();
	FName StandInName;
	bool StandInLocked = false;
	TArray<uint16> StandInHeights;
	TMap<const void*, TArray<uint8>> StandInWeights;
};

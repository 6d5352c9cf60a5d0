#pragma once

#include "UObject/Object.h"

class UPCGPointData;
struct FPCGContext;

// Seen in: LandscapeCombinator, public callers
class UPCGData : public UObject
{
	STAND_IN_CLASS(UPCGData, UObject)
};
class UPCGSpatialData : public UPCGData
{
	STAND_IN_CLASS(UPCGSpatialData, UPCGData)
	FBox GetBounds() const { return StandInBounds; }
	virtual const UPCGPointData* ToPointData(FPCGContext*) const { return nullptr; }
	void InitializeFromData(const UPCGSpatialData*) {}
	FBox StandInBounds;
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// What the atlas's and the economy's nodes share.

#include "Atlas/LandforgeAtlasTypes.h"
#include "LandforgeCalls.h"
#include "LandforgeWorld.h"

namespace Landforge::Atlas
{
/** The library refuses null with a sentence, so no node needs a check of its own. */
inline const LfWorld* HandleOf(const ULandforgeWorld* World)
{
	return World ? World->GetHandle() : nullptr;
}

/** A negative number becomes one that is out of every range. */
inline size_t ToIndex(int32 Number)
{
	return static_cast<size_t>(static_cast<uint32>(Number));
}

/** LF_NONE becomes INDEX_NONE. */
inline int32 ToNumber(uint32 Id)
{
	return static_cast<int32>(Id);
}

inline FLandforgeLandUse ToLandUse(const LfLandUse& Land)
{
	FLandforgeLandUse Result;
	Result.ForestKm2 = Land.forest_km2;
	Result.HabitationKm2 = Land.habitation_km2;
	Result.FarmKm2 = Land.farm_km2;
	Result.BareKm2 = Land.bare_km2;
	Result.MountainKm2 = Land.mountain_km2;
	Result.WaterKm2 = Land.water_km2;
	return Result;
}
}

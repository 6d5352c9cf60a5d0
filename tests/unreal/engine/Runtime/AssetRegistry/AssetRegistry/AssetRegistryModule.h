#pragma once

#include "UObject/Object.h"

// Seen in: VibeUE, Houdini
struct FAssetRegistryModule
{
	static void AssetCreated(UObject* Asset) { check(Asset->HasAnyFlags(RF_Standalone)); }
};

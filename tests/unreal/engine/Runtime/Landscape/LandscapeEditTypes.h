#pragma once

#include "CoreMinimal.h"
#include "Misc/EngineVersionComparison.h"

// Seen in: Epic API 5.5
enum class ELandscapeToolTargetType : uint8
{
	Heightmap,
	Weightmap
};

#if !UE_VERSION_OLDER_THAN(5, 7, 0)
// Seen in: VibeUE, public callers
enum class ELandscapeTargetLayerBlendMethod : uint8
{
	None,
	FinalWeightBlending,
	PremultipliedAlphaBlending
};
#endif

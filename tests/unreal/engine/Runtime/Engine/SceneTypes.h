#pragma once

#include "CoreMinimal.h"

// Seen in: Epic API 5.5, public callers
enum class EShadowCacheInvalidationBehavior : uint8
{
	Auto,
	Always,
	Rigid,
	Static
};

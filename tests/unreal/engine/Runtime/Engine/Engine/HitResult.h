#pragma once

#include "CoreMinimal.h"

// Seen in: VibeUE, ue-mcp
struct FHitResult
{
	FVector ImpactPoint{0, 0, 0};
};

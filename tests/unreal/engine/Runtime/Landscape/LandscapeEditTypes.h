#pragma once

#include "CoreMinimal.h"

// Seen in: VibeUE
enum class ELandscapeTargetLayerBlendMethod : uint8 { None, FinalWeightBlending };

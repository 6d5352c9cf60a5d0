#pragma once

// Written by the harness for each version. A source that never reaches this header is compiled once for all of them.
#include "StandInVersion.h"

// Seen in: LandscapeCombinator, Cesium
#define UE_VERSION_OLDER_THAN(Major, Minor, Patch) (500 + STAND_IN_MINOR_VERSION < (Major) * 100 + (Minor))

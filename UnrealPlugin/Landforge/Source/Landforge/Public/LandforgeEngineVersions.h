// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// Everything that differs between Unreal 5.5, 5.6, 5.7 and 5.8. No other file tests the version.

#include "Misc/EngineVersionComparison.h"

#if UE_VERSION_OLDER_THAN(5, 5, 0)
#error "Landforge needs Unreal Engine 5.5 or newer."
#endif

#if UE_VERSION_OLDER_THAN(5, 6, 0)
/** Whether an edit layer's name, lock and alpha belong to an object of its own. */
#define LANDFORGE_EDIT_LAYER_OBJECTS 0
/** Whether an asset names its cook's inputs in OnCookEvent, and not in PreSave. */
#define LANDFORGE_COOK_EVENTS 0
#else
#define LANDFORGE_EDIT_LAYER_OBJECTS 1
#define LANDFORGE_COOK_EVENTS 1
#endif

#if UE_VERSION_OLDER_THAN(5, 7, 0)
/** Whether every landscape has edit layers. */
#define LANDFORGE_ALWAYS_EDIT_LAYERS 0
/** Whether a paint layer has a blend method, and not a flag. */
#define LANDFORGE_BLEND_METHODS 0
#else
#define LANDFORGE_ALWAYS_EDIT_LAYERS 1
#define LANDFORGE_BLEND_METHODS 1
#endif

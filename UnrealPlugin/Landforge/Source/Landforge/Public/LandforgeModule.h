// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"

LANDFORGE_API DECLARE_LOG_CATEGORY_EXTERN(LogLandforge, Log, All);

namespace Landforge
{
inline constexpr double CmPerM = 100.0;

/** Of a landscape's 16-bit height, before its actor's scale and location. From Epic's Landscape Technical Guide. */
inline double HeightOfCode(double Code)
{
	return (Code - 32768.0) / 128.0;
}

/** False, with the reason, if the linked archive is older than its header or the module has shut down. */
LANDFORGE_API bool IsLibraryUsable(FString& OutError);
}

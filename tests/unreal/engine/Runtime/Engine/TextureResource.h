#pragma once

#include "Engine/Texture2D.h"

// Seen in: Cesium
struct FTexture2DMipMap
{
	FByteBulkData BulkData;
};

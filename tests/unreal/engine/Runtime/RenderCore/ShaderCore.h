#pragma once

#include "CoreMinimal.h"

// Seen in: Cesium, RealtimeMeshComponent
inline void AddShaderSourceDirectoryMapping(const FString& VirtualShaderDirectory, const FString& RealShaderDirectory)
{
	check(VirtualShaderDirectory.StartsWith(u"/") && !RealShaderDirectory.IsEmpty());
}

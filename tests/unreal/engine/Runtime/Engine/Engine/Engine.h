#pragma once

#include "Engine/World.h"

// Seen in: Cesium
enum class EGetWorldErrorMode { ReturnNull, LogAndReturnNull };

// Seen in: Cesium, ue-mcp
class UEngine
{
public:
	UWorld* GetWorldFromContextObject(const UObject* Object, EGetWorldErrorMode) const { return Object ? Object->GetWorld() : nullptr; }
};
inline UEngine* GEngine = new UEngine;

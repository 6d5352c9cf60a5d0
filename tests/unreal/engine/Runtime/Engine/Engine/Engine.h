#pragma once

#include "Engine/World.h"

// Seen in: Cesium
enum class EGetWorldErrorMode
{
	ReturnNull,
	LogAndReturnNull
};

// Seen in: Cesium, ue-mcp
class UEngine
{
public:
#if WITH_EDITOR
	// Seen in: public callers
	TMulticastDelegate<void(AActor*)>& OnLevelActorAdded()
	{
		static TMulticastDelegate<void(AActor*)> Event;
		return Event;
	}
#endif
	UWorld* GetWorldFromContextObject(const UObject* Object, EGetWorldErrorMode) const { return Object ? Object->GetWorld() : nullptr; }
};
inline UEngine* GEngine = new UEngine;

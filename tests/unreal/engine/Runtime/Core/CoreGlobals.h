#pragma once

#include "CoreTypes.h"

// Seen in: Cesium, VibeUE, ue-mcp
bool IsInGameThread();
inline class ITransaction* GUndo = nullptr;
inline bool GIsEditor = WITH_EDITOR;
namespace StandIn
{
inline bool bCommandlet = false, bDedicatedServer = false, bExiting = false;
}
inline bool IsRunningCommandlet()
{
	return StandIn::bCommandlet;
}
inline bool IsRunningDedicatedServer()
{
	return StandIn::bDedicatedServer;
}
inline bool IsEngineExitRequested()
{
	return StandIn::bExiting;
}

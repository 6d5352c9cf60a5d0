#pragma once

#include "Editor.h"
#include "StandIn.h"

// Seen in: Cesium
struct FAutomationEditorCommonUtils
{
	static UWorld* CreateNewMap() { return GEditor->GetEditorWorldContext().StandInWorld = StandIn::NewWorld(EWorldType::Editor); }
};

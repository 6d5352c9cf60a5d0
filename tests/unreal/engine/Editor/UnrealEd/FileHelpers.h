#pragma once

#include "Editor.h"

// Seen in: ue-mcp, public callers
struct UEditorLoadingAndSavingUtils
{
	static UWorld* LoadMap(const FString&) { return GEditor->GetEditorWorldContext().World(); }
	static bool SaveDirtyPackages(bool, bool) { return ++GEditor->StandInSaves > 0; }
};

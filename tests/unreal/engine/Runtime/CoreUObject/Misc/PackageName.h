#pragma once

#include "Misc/Paths.h"

// Seen in: ue-mcp
struct FPackageName
{
	static bool IsValidLongPackageName(const FString& Name) { return Name.StartsWith(u"/Game/") && !Name.Contains(u" ") && !Name.Contains(u"."); }
	static bool DoesPackageExist(const FString& Name, FString* OutFilename)
	{
		return FPaths::FileExists(*OutFilename = FPaths::ProjectContentDir() / Name.Mid(6) + u".umap");
	}
};

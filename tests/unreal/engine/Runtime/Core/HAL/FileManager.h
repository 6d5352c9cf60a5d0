#pragma once

#include "CoreMinimal.h"

// Seen in: VibeUE, ue-mcp
class IFileManager
{
public:
	static IFileManager& Get()
	{
		static IFileManager Only;
		return Only;
	}
	/** Gives names without their folder. */
	void FindFiles(TArray<FString>& FileNames, const TCHAR* Wildcard, bool Files, bool Directories);
	bool IsReadOnly(const TCHAR* Filename);
};

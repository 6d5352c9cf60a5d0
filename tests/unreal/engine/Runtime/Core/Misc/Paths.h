#pragma once

#include "CoreMinimal.h"

// Seen in: Gaea2Unreal, VibeUE, LandscapeCombinator
struct FPaths
{
	static FString ProjectDir();
	static FString ProjectSavedDir() { return ProjectDir() / u"Saved/"; }
	static FString ProjectContentDir() { return ProjectDir() / u"Content/"; }
	static FString GetPath(const FString& Path);
	static FString GetCleanFilename(const FString& Path);
	static FString GetBaseFilename(const FString& Path);
	static bool FileExists(const FString& Path);
	static bool DirectoryExists(const FString& Path);
	static bool IsRelative(const FString& Path) { return !Path.StartsWith(u"/"); }
	static FString ConvertRelativePathToFull(const FString& Base, const FString& Path);
	/** Relative to the folder that holds the second path. */
	static bool MakePathRelativeTo(FString& InPath, const TCHAR* InRelativeTo);
	static FString GetExtension(const FString& Path) { return GetCleanFilename(Path).Mid(GetBaseFilename(Path).Len() + 1); }
	static FString ConvertRelativePathToFull(const FString& Path) { return ConvertRelativePathToFull(ProjectDir(), Path); }
	template <class... A>
	static FString Combine(const FString& First, const A&... Rest)
	{
		return (First / ... / FString(Rest));
	}
};

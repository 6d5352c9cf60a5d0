#pragma once

#include "CoreMinimal.h"

// Seen in: Gaea2Unreal
namespace EFileDialogFlags
{
enum Type
{
	None
};
}

// Seen in: Gaea2Unreal, Houdini
class IDesktopPlatform
{
public:
	bool OpenFileDialog(const void*, const FString&, const FString&, const FString&, const FString&, uint32, TArray<FString>& OutFilenames)
	{
		return !(OutFilenames = MoveTemp(StandInChoice)).IsEmpty();
	}
	bool SaveFileDialog(const void*, const FString&, const FString&, const FString&, const FString&, uint32, TArray<FString>& OutFilenames)
	{
		return !(OutFilenames = MoveTemp(StandInChoice)).IsEmpty();
	}
	TArray<FString> StandInChoice;
};

#pragma once

#include "CoreMinimal.h"

// Seen in: Gaea2Unreal, Epic API
struct FFilePath
{
	FString FilePath;
};

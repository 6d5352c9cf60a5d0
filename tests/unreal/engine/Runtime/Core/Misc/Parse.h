#pragma once

#include "CoreMinimal.h"

// Seen in: VibeUE, ue-mcp
struct FParse
{
	static bool Value(const TCHAR* Stream, const TCHAR* Match, FString& OutValue)
	{
		FString Rest;
		return (FString(Stream) + u" ").Split(Match, nullptr, &Rest) && Rest.Split(u" ", &OutValue, nullptr);
	}
	static bool Param(const TCHAR* Stream, const TCHAR* Name) { return (FString(Stream) + u" ").Contains(FString(u"-") + Name + u" "); }
};

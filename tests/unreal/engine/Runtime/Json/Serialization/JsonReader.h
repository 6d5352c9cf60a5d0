#pragma once

#include "CoreMinimal.h"

// Seen in: VibeUE, ue-mcp
template <class CharType = TCHAR>
struct TJsonReader
{
	FString StandInText;
};

// Seen in: VibeUE, ue-mcp
template <class CharType = TCHAR>
struct TJsonReaderFactory
{
	static TSharedRef<TJsonReader<CharType>> Create(const FString& Text) { return MakeShareable(new TJsonReader<CharType>{Text}); }
};

#pragma once

#include "CoreMinimal.h"

// Seen in: VibeUE, ue-mcp
struct FFileHelper
{
	enum class EEncodingOptions
	{
		AutoDetect,
		ForceUTF8WithoutBOM
	};
	static bool LoadFileToArray(TArray<uint8>& Result, const TCHAR* Filename);
	static bool SaveArrayToFile(TArrayView<const uint8> Array, const TCHAR* Filename);
	static bool LoadFileToString(FString& Result, const TCHAR* Filename);
	static bool SaveStringToFile(const FString& String, const TCHAR* Filename, EEncodingOptions Encoding = EEncodingOptions::AutoDetect);
};

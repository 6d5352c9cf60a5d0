#pragma once

#include "Dom/JsonValue.h"

// Seen in: VibeUE, ue-mcp
class FJsonObject
{
public:
	TSharedPtr<FJsonValue> TryGetField(const TCHAR* FieldName) const { return StandInFields.FindRef(FieldName); }
	TMap<FString, TSharedPtr<FJsonValue>> StandInFields;
};

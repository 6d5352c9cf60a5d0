#pragma once

#include "CoreMinimal.h"

class FJsonObject;

// Seen in: VibeUE, ue-mcp
class FJsonValue
{
public:
	bool IsNull() const { return StandInText == u"null" && !StandInQuoted; }
	bool AsBool() const { return StandInText == u"true"; }
	double AsNumber() const { return FCString::Atod(*StandInText); }
	FString AsString() const { return StandInText; }
	const TArray<TSharedPtr<FJsonValue>>& AsArray() const { return StandInItems; }
	const TSharedPtr<FJsonObject>& AsObject() const { return StandInObject; }
	FString StandInText;
	bool StandInQuoted = false;
	TArray<TSharedPtr<FJsonValue>> StandInItems;
	TSharedPtr<FJsonObject> StandInObject;
};

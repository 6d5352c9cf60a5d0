#pragma once

#include "Containers/UnrealString.h"

// Seen in: Cesium, VibeUE
enum EName
{
	NAME_None
};

// Seen in: Cesium, VibeUE
class FName
{
public:
	FName() = default;
	FName(EName) {}
	FName(const TCHAR* InText) : Text(FString(InText) == u"None" ? u"" : InText) {}
	FName(const ANSICHAR* InText) : FName(*FString(InText)) {}
	explicit FName(const FString& InText) : FName(*InText) {}
	FString ToString() const { return IsNone() ? FString(u"None") : Text; }
	bool IsNone() const { return Text.IsEmpty(); }
	bool operator==(const FName& Other) const { return Text == Other.Text; }
	friend uint32 GetTypeHash(const FName& Name) { return GetTypeHash(Name.Text); }

private:
	FString Text;
};

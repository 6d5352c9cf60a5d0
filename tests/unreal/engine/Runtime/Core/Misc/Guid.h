#pragma once

#include "Containers/UnrealString.h"

// Seen in: Gaea2Unreal, VibeUE
struct FGuid
{
	static FGuid NewGuid()
	{
		static uint32 Last = 0;
		FGuid Guid;
		Guid.A = ++Last;
		return Guid;
	}
	bool IsValid() const { return A != 0; }
	FString ToString() const { return FString::Printf(u"%032X", A); }
	bool operator==(const FGuid&) const = default;
	friend uint32 GetTypeHash(const FGuid& Guid) { return Guid.A; }
	uint32 A = 0;
};

#pragma once

#include "CoreTypes.h"

// Seen in: LandscapeCombinator. Another function of the bytes than the engine's.
struct FCrc
{
	static uint32 MemCrc32(const void* Data, int32 Length, uint32 Crc = 0)
	{
		for (int32 Index = 0; Index < Length; ++Index)
			Crc = (Crc ^ static_cast<const uint8*>(Data)[Index]) * 16777619u + 1;
		return Crc;
	}
};

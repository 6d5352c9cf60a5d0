#pragma once

#include "IDesktopPlatform.h"

// Seen in: Gaea2Unreal
struct FDesktopPlatformModule
{
	static IDesktopPlatform* Get()
	{
		static IDesktopPlatform Only;
		return &Only;
	}
};

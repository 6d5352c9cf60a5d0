#pragma once

// Seen in: VibeUE, ue-mcp
struct FPlatformTime
{
	static double Seconds();
};

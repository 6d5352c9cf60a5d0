#pragma once

// Seen in: VibeUE, ue-mcp
struct FPlatformProcess
{
	static void Sleep(float Seconds);
};

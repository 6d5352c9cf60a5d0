#pragma once

#include "CoreTypes.h"

// Seen in: Cesium, RealtimeMesh
class FCriticalSection
{
public:
	void Lock()
	{
		while (bHeld.exchange(true))
		{
		}
	}
	void Unlock() { bHeld = false; }

private:
	std::atomic<bool> bHeld{false};
};

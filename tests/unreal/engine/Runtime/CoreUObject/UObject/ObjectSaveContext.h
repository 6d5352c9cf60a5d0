#pragma once

// Seen in: Houdini, Epic API 5.5
class FObjectPreSaveContext
{
public:
	bool IsCooking() const { return StandInCooking; }
	bool StandInCooking = false;
};

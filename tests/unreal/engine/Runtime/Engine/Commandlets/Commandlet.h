#pragma once

#include "UObject/Object.h"

// Seen in: Houdini
class UCommandlet : public UObject
{
	STAND_IN_CLASS(UCommandlet, UObject)
	virtual int32 Main(const FString&) { return 0; }
};

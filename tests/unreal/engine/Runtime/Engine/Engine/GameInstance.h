#pragma once

#include "Engine/EngineTypes.h"

// Seen in: ue-mcp
class UGameInstance : public UObject
{
	STAND_IN_CLASS(UGameInstance, UObject)
};

#pragma once

#include "UObject/Object.h"

// Seen in: Cesium
class UBlueprintAsyncActionBase : public UObject
{
	STAND_IN_CLASS(UBlueprintAsyncActionBase, UObject)
	virtual void Activate() {}
	virtual void RegisterWithGameInstance(const UObject*) { StandInRegistered = true; }
	virtual void SetReadyToDestroy() { StandInRegistered = false; }
	bool StandInRegistered = false;
};

#pragma once

#include "UObject/Object.h"

// Seen in: public callers (ZL_HUD_Minimap.cpp)
struct FSlateBrush
{
	UObject* GetResourceObject() const { return ResourceObject; }
	void SetResourceObject(UObject* InResourceObject) { ResourceObject = InResourceObject; }
	FVector2f ImageSize{32, 32};

private:
	UObject* ResourceObject = nullptr;
};

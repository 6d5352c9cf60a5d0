#pragma once

#include "UObject/Object.h"

// Seen in: Cesium, LandscapeCombinator
template <class T>
class TSubclassOf
{
public:
	TSubclassOf(UClass* InClass = nullptr) : Class(InClass) {}
	UClass* Get() const { return Class; }
	UClass* operator*() const { return Class; }
	operator UClass*() const { return Class; }

private:
	UClass* Class;
};

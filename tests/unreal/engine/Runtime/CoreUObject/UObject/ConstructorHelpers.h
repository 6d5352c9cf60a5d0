#pragma once

#include "UObject/Object.h"

// Seen in: Cesium. Every engine asset is taken to exist.
struct ConstructorHelpers
{
	// Seen in: Cesium
	template <class T>
	struct FObjectFinder
	{
		FObjectFinder(const TCHAR* Path) : Object(NewObject<T>(nullptr, FName(Path))) {}
		bool Succeeded() const { return Object != nullptr; }
		TObjectPtr<T> Object;
	};
};

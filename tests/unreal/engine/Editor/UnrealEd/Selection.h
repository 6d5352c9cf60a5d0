#pragma once

#include "UObject/Object.h"

// Seen in: LandscapeCombinator, public callers
class USelection
{
public:
	template <class T>
	T* GetTop() const
	{
		return Cast<T>(StandInTop.Get());
	}
	TWeakObjectPtr<UObject> StandInTop;
};

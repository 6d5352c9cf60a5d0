#pragma once

#include "UObject/Object.h"

// Seen in: VibeUE, ue-mcp. It also meets garbage that has not been collected.
template <class T>
class TObjectIterator
{
public:
	TObjectIterator()
	{
		for (UObject* Object : StandIn::Objects())
			if (T* Found = Cast<T>(Object))
				Objects.Add(Found);
	}
	explicit operator bool() const { return Index < Objects.Num(); }
	void operator++() { ++Index; }
	T* operator*() const { return Objects[Index]; }
	T* operator->() const { return Objects[Index]; }

private:
	TArray<T*> Objects;
	int32 Index = 0;
};

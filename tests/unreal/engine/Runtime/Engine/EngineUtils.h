#pragma once

#include "Engine/World.h"

// Seen in: Cesium, VibeUE. It sees loaded actors only.
template <class T>
class TActorIterator
{
public:
	explicit TActorIterator(const UWorld* World)
	{
		check(World);
		for (UObject* Object : StandIn::Objects())
			if (T* Actor = Cast<T>(Object); IsValid(Actor) && Actor->StandInLoaded && Actor->GetWorld() == World)
				Actors.Add(Actor);
	}
	explicit operator bool() const { return Index < Actors.Num(); }
	void operator++() { ++Index; }
	T* operator*() const { return Actors[Index]; }
	T* operator->() const { return Actors[Index]; }

private:
	TArray<T*> Actors;
	int32 Index = 0;
};

#pragma once

#include "UObject/Object.h"

// Seen in: VibeUE, public callers
struct FProperty
{
	FName StandInName;
};
template <class T>
T* FindFProperty(const UClass*, FName Name)
{
	static T Found;
	return &(Found = {Name});
}

// Seen in: Cesium, public callers
struct FPropertyChangedEvent
{
	explicit FPropertyChangedEvent(FProperty* Property = nullptr) : StandInName(Property ? Property->StandInName : FName()) {}
	FName GetPropertyName() const { return StandInName; }
	FName StandInName;
};

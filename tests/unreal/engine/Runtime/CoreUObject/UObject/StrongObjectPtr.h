#pragma once

#include "UObject/Object.h"

// Seen in: RealtimeMesh, ue-mcp
template <class T>
class TStrongObjectPtr
{
public:
	TStrongObjectPtr(std::nullptr_t = nullptr) {}
	explicit TStrongObjectPtr(T* Object) { Reset(Object); }
	TStrongObjectPtr(const TStrongObjectPtr& Other) { Reset(Other.Pointer); }
	TStrongObjectPtr& operator=(const TStrongObjectPtr& Other)
	{
		Reset(Other.Pointer);
		return *this;
	}
	~TStrongObjectPtr() { Reset(); }
	void Reset(T* Object = nullptr)
	{
		if (Object)
			++Object->StandInRoots;
		if (Pointer)
			--Pointer->StandInRoots;
		Pointer = Object;
	}
	T* Get() const { return Pointer; }
	T* operator->() const
	{
		check(Pointer);
		return Pointer;
	}
	T& operator*() const
	{
		check(Pointer);
		return *Pointer;
	}
	bool IsValid() const { return Pointer != nullptr; }

private:
	T* Pointer = nullptr;
};

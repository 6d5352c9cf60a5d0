#pragma once

#include "UObject/Object.h"

// Seen in: Cesium, VibeUE
template <class T>
class TWeakObjectPtr
{
public:
	TWeakObjectPtr(std::nullptr_t = nullptr) {}
	template <class U>
		requires std::is_convertible_v<U*, T*>
	TWeakObjectPtr(U* Object) : Pointer(Object)
	{
	}
	template <class U>
	TWeakObjectPtr(const TObjectPtr<U>& Object) : Pointer(Object.Get())
	{
	}
	T* Get() const { return IsValid() ? static_cast<T*>(const_cast<UObject*>(Pointer)) : nullptr; }
	T* operator->() const
	{
		check(IsValid());
		return Get();
	}
	bool IsValid() const { return StandIn::IsAlive(Pointer); }
	void Reset() { Pointer = nullptr; }
	bool operator==(const TWeakObjectPtr& Other) const { return Pointer == Other.Pointer; }
	friend uint32 GetTypeHash(const TWeakObjectPtr& Weak) { return GetTypeHash(static_cast<const void*>(Weak.Pointer)); }

private:
	const UObject* Pointer = nullptr;
};

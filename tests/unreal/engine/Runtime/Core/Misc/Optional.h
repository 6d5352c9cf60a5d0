#pragma once

#include "CoreTypes.h"

// Seen in: Cesium, VibeUE
template <class T>
class TOptional
{
public:
	TOptional() = default;
	TOptional(const T& InValue) : Value(InValue) {}
	TOptional(T&& InValue) : Value(std::move(InValue)) {}
	bool IsSet() const { return Value.has_value(); }
	explicit operator bool() const { return IsSet(); }
	T& GetValue()
	{
		check(IsSet());
		return *Value;
	}
	const T& GetValue() const
	{
		check(IsSet());
		return *Value;
	}
	const T& Get(const T& Default) const { return IsSet() ? *Value : Default; }
	T& operator*() { return GetValue(); }
	const T& operator*() const { return GetValue(); }
	T* operator->() { return &GetValue(); }
	const T* operator->() const { return &GetValue(); }
	template <class... A>
	T& Emplace(A&&... Arguments)
	{
		return Value.emplace(std::forward<A>(Arguments)...);
	}
	void Reset() { Value.reset(); }

private:
	std::optional<T> Value;
};

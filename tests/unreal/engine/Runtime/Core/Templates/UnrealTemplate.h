#pragma once

#include "CoreTypes.h"

// Seen in: public callers
template <class T>
class TGuardValue
{
public:
	TGuardValue(T& InReference, const T& Value) : Reference(InReference), Before(std::exchange(InReference, Value)) {}
	~TGuardValue() { Reference = Before; }

private:
	T& Reference;
	T Before;
};

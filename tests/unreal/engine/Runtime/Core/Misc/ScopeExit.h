#pragma once

#include "CoreTypes.h"

namespace StandIn
{
template <class F>
struct TOnExit
{
	F Action;
	~TOnExit() { Action(); }
};
struct FOnExit
{
	template <class F>
	TOnExit<F> operator+(F Action)
	{
		return {Action};
	}
};
}

// Seen in: Cesium, ue-mcp
#define ON_SCOPE_EXIT const auto STAND_IN_JOIN(OnExit, __LINE__) = StandIn::FOnExit() + [&]()

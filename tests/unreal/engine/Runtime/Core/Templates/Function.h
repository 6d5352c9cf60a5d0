#pragma once

#include "CoreTypes.h"

template <class S>
class TUniqueFunction;

// Seen in: Cesium, RealtimeMesh
template <class R, class... A>
class TUniqueFunction<R(A...)>
{
public:
	TUniqueFunction(std::nullptr_t = nullptr) {}
	template <class F>
		requires(std::is_invocable_r_v<R, F&, A...> && !std::is_base_of_v<TUniqueFunction, F>)
	TUniqueFunction(F Callable)
		: State(new F(std::move(Callable)), [](void* Held) { delete static_cast<F*>(Held); }),
		  Call([](void* Held, A... Arguments) -> R { return static_cast<R>((*static_cast<F*>(Held))(static_cast<A&&>(Arguments)...)); })
	{
	}
	TUniqueFunction(TUniqueFunction&&) = default;
	TUniqueFunction& operator=(TUniqueFunction&&) = default;
	explicit operator bool() const { return State != nullptr; }
	R operator()(A... Arguments) const
	{
		check(State);
		return Call(State.get(), static_cast<A&&>(Arguments)...);
	}

protected:
	TUniqueFunction(const TUniqueFunction&) = default;
	TUniqueFunction& operator=(const TUniqueFunction&) = default;

private:
	std::shared_ptr<void> State;
	R (*Call)(void*, A...) = nullptr;
};

// Seen in: Cesium, VibeUE
template <class S>
class TFunction : public TUniqueFunction<S>
{
public:
	using TUniqueFunction<S>::TUniqueFunction;
};
template <class S>
using TFunctionRef = TFunction<S>;

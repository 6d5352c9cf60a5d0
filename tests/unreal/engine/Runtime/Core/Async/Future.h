#pragma once

#include "CoreMinimal.h"
#include "HAL/PlatformProcess.h"

namespace StandIn
{
template <class T>
struct TOutcome
{
	std::atomic<bool> bReady{false};
	std::optional<std::conditional_t<std::is_void_v<T>, bool, T>> Value;
};
}

// Seen in: RealtimeMesh, ue-mcp. As in the engine, dropping one does not wait.
template <class T>
class TFuture
{
public:
	TFuture() = default;
	TFuture(TFuture&&) = default;
	TFuture& operator=(TFuture&&) = default;
	bool IsValid() const { return StandInOutcome != nullptr; }
	bool IsReady() const { return IsValid() && StandInOutcome->bReady; }
	void Wait() const
	{
		while (IsValid() && !IsReady())
			FPlatformProcess::Sleep(0.001f);
	}
	void Reset() { StandInOutcome.reset(); }
	decltype(auto) Get() const
	{
		check(IsValid());
		Wait();
		if constexpr (!std::is_void_v<T>)
			return std::as_const(*StandInOutcome->Value);
	}
	std::shared_ptr<StandIn::TOutcome<T>> StandInOutcome;
};

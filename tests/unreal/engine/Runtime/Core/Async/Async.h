#pragma once

#include "Async/Future.h"

// Seen in: Cesium, VibeUE, LandscapeCombinator
enum class EAsyncExecution
{
	TaskGraph,
	Thread,
	ThreadPool
};
namespace ENamedThreads
{
enum Type
{
	GameThread,
	AnyThread,
	AnyBackgroundThreadNormalTask
};
}
void AsyncTask(ENamedThreads::Type Thread, TUniqueFunction<void()> Function);

template <class F>
auto Async(EAsyncExecution, F Callable) -> TFuture<decltype(Callable())>
{
	using T = decltype(Callable());
	TFuture<T> Future;
	Future.StandInOutcome = std::make_shared<StandIn::TOutcome<T>>();
	AsyncTask(ENamedThreads::AnyThread,
		[Outcome = Future.StandInOutcome, Work = std::move(Callable)]() mutable
		{
			if constexpr (std::is_void_v<T>)
				Work();
			else
				Outcome->Value.emplace(Work());
			Outcome->bReady = true;
		});
	return Future;
}

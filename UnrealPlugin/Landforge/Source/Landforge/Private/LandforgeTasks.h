// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

// Calls of the library that would hold the game thread up.

#include "Async/Async.h"
#include "CoreMinimal.h"
#include "LandforgeWorldData.h"

namespace Landforge
{
/** False once the module has begun to shut down. Otherwise that waits for EndTask. */
bool BeginTask();
void EndTask();

/** Work must touch no UObject. One that has not started by shutdown gives a default value. */
template <class WorkType>
auto StartTask(WorkType Work) -> TFuture<decltype(Work())>
{
	using FResult = decltype(Work());
	return Async(EAsyncExecution::ThreadPool,
		[Work = MoveTemp(Work)]() -> FResult
		{
			if (!BeginTask())
			{
				return FResult();
			}
			FResult Result = Work();
			EndTask();
			return Result;
		});
}
}

/** A stored world on its way into memory. Dropping one does not wait. */
class FLandforgeLoad
{
public:
	static TSharedRef<FLandforgeLoad> FromBytes(TArray<uint8> Bytes);
	static TSharedRef<FLandforgeLoad> FromFile(const FString& Path);

	bool IsDone() const { return Future.IsReady(); }

	/** It waits. Null, with the reason, if the world cannot be read. */
	FLandforgeWorldPtr GetWorld(FString& OutError) const;

private:
	struct FLoaded
	{
		FLandforgeWorldPtr World;
		FString Error;
	};

	static TSharedRef<FLandforgeLoad> Start(TFunction<FLandforgeWorldPtr(FString&)> Read);

	TFuture<FLoaded> Future;
};

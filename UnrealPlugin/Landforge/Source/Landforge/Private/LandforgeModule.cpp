// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeModule.h"

#include "HAL/PlatformMisc.h"
#include "HAL/PlatformProcess.h"
#include "LandforgeBake.h"
#include "LandforgeCalls.h"
#include "LandforgeTasks.h"
#include "Misc/ScopeLock.h"
#include "Modules/ModuleManager.h"

#include <atomic>

DEFINE_LOG_CATEGORY(LogLandforge);

class FLandforgeModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		Running = this;
		bTakesTasks = true;
		if (!Landforge::Succeeded(lf_check_version(LF_API_VERSION), VersionError))
		{
			UE_LOG(LogLandforge, Error, TEXT("Landforge cannot run: %s"), *VersionError);
		}
	}

	/** No thread may be inside the library once this returns, because the editor may then unload it. */
	virtual void ShutdownModule() override
	{
		bTakesTasks = false;
		FLandforgeBake::StopAll();
		while (RunningTasks > 0)
		{
			FPlatformProcess::Sleep(0.001f);
		}
		Running = nullptr;
		for (const TPair<int32, LfContext*>& Each : Contexts)
		{
			lf_context_destroy(Each.Value);
		}
		Contexts.Empty();
	}

	static inline FLandforgeModule* Running = nullptr;
	static inline std::atomic<bool> bTakesTasks{false};
	static inline std::atomic<int32> RunningTasks{0};
	FString VersionError;
	FCriticalSection ContextLock;
	TOptional<int32> MaxThreads;

	/** By their number of threads. One that is out of favour stays, asleep, because another thread may be using it. */
	TMap<int32, LfContext*> Contexts;
};

IMPLEMENT_MODULE(FLandforgeModule, Landforge)

bool Landforge::IsLibraryUsable(FString& OutError)
{
	if (FLandforgeModule::Running && FLandforgeModule::Running->VersionError.IsEmpty())
	{
		return true;
	}
	OutError = FLandforgeModule::Running ? FLandforgeModule::Running->VersionError : FString(TEXT("the Landforge module is not running"));
	return false;
}

bool Landforge::BeginTask()
{
	// Counted first, so that a shutdown either sees this task or is seen by it.
	++FLandforgeModule::RunningTasks;
	if (!FLandforgeModule::bTakesTasks)
	{
		EndTask();
		return false;
	}
	return true;
}

void Landforge::EndTask()
{
	--FLandforgeModule::RunningTasks;
}

/** A game that draws keeps a core each for its game and render threads. 0 is every core. */
static int32 GetDefaultLandforgeThreads()
{
	constexpr int32 KeptCores = 2;
	return GIsEditor || IsRunningDedicatedServer() ? 0 : FMath::Max(FPlatformMisc::NumberOfCoresIncludingHyperthreads() - KeptCores, 1);
}

LfContext* Landforge::GetContext(FString& OutError)
{
	if (!IsLibraryUsable(OutError))
	{
		return nullptr;
	}
	FLandforgeModule& Module = *FLandforgeModule::Running;
	const FScopeLock Lock(&Module.ContextLock);
	const int32 Threads = Module.MaxThreads.IsSet() ? Module.MaxThreads.GetValue() : GetDefaultLandforgeThreads();
	LfContext*& Context = Module.Contexts.FindOrAdd(Threads);
	if (!Context)
	{
		Succeeded(lf_context_create(static_cast<uint32_t>(Threads), 0, &Context), OutError);
	}
	return Context;
}

void Landforge::SetMaxThreads(int32 Threads)
{
	if (FLandforgeModule* Module = FLandforgeModule::Running)
	{
		const FScopeLock Lock(&Module->ContextLock);
		Module->MaxThreads = FMath::Max(Threads, 0);
	}
}

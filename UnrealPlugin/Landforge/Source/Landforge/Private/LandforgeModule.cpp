// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeModule.h"

#include "LandforgeBake.h"
#include "LandforgeCalls.h"
#include "Misc/ScopeLock.h"
#include "Modules/ModuleManager.h"

DEFINE_LOG_CATEGORY(LogLandforge);

class FLandforgeModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		Running = this;
		if (!Landforge::Succeeded(lf_check_version(LF_API_VERSION), VersionError))
		{
			UE_LOG(LogLandforge, Error, TEXT("Landforge cannot run: %s"), *VersionError);
		}
	}

	/** No thread may be inside the library once this returns, because the editor may then unload it. */
	virtual void ShutdownModule() override
	{
		Running = nullptr;
		FLandforgeBake::StopAll();
		for (const TPair<int32, LfContext*>& Each : Contexts)
		{
			lf_context_destroy(Each.Value);
		}
		Contexts.Empty();
	}

	static inline FLandforgeModule* Running = nullptr;
	FString VersionError;
	FCriticalSection ContextLock;
	int32 MaxThreads = 0;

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

LfContext* Landforge::GetContext(FString& OutError)
{
	if (!IsLibraryUsable(OutError))
	{
		return nullptr;
	}
	FLandforgeModule& Module = *FLandforgeModule::Running;
	const FScopeLock Lock(&Module.ContextLock);
	LfContext*& Context = Module.Contexts.FindOrAdd(Module.MaxThreads);
	if (!Context)
	{
		Succeeded(lf_context_create(static_cast<uint32_t>(Module.MaxThreads), 0, &Context), OutError);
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

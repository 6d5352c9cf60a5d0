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
		lf_context_destroy(Context);
		Context = nullptr;
	}

	static inline FLandforgeModule* Running = nullptr;
	FString VersionError;
	FCriticalSection ContextLock;
	LfContext* Context = nullptr;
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
	if (!Module.Context)
	{
		Succeeded(lf_context_create(0, 0, &Module.Context), OutError);
	}
	return Module.Context;
}

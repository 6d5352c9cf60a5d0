// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "CoreMinimal.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"
#include "Modules/ModuleManager.h"
#include "ShaderCore.h"

/** A module of its own, because a shader folder must be mapped at PostConfigInit, before the rest of the plugin loads. */
class FLandforgeShadersModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		const FString Folder = FPaths::Combine(IPluginManager::Get().FindPlugin(TEXT("Landforge"))->GetBaseDir(), TEXT("Shaders"));
		// A packaged game has its shaders compiled, and no such folder.
		if (FPaths::DirectoryExists(Folder))
		{
			AddShaderSourceDirectoryMapping(TEXT("/Plugin/Landforge"), Folder);
		}
	}
};

IMPLEMENT_MODULE(FLandforgeShadersModule, LandforgeShaders)

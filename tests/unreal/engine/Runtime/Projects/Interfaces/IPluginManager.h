#pragma once

#include "CoreMinimal.h"
#include "Misc/Paths.h"

// Seen in: Cesium, RealtimeMeshComponent
class IPlugin
{
public:
	FString GetBaseDir() const { return FPaths::ProjectDir() / u"Plugins/Landforge"; }
};

// Seen in: Cesium, RealtimeMeshComponent
class IPluginManager
{
public:
	static IPluginManager& Get()
	{
		static IPluginManager Manager;
		return Manager;
	}
	TSharedPtr<IPlugin> FindPlugin(const TCHAR* Name) { return FString(Name) == FString(u"Landforge") ? MakeShared<IPlugin>() : TSharedPtr<IPlugin>(); }
};

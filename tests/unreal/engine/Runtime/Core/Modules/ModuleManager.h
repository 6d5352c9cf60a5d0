#pragma once

#include "CoreMinimal.h"
#include "Modules/ModuleInterface.h"

namespace StandIn
{
/** The plugin's modules, which are started before each test and shut down after it. */
bool RegisterModule(const char* Name, IModuleInterface* (*Make)());
IModuleInterface* FindModule(FName Name);
}

// Seen in: Cesium, Gaea2Unreal
class FDefaultModuleImpl : public IModuleInterface
{
};

// Seen in: Cesium, Gaea2Unreal, VibeUE
class FModuleManager
{
public:
	template <class T>
	static T& LoadModuleChecked(FName Name)
	{
		static T EngineModule;
		IModuleInterface* Found = StandIn::FindModule(Name);
		return Found ? static_cast<T&>(*Found) : EngineModule;
	}
	template <class T>
	static T& GetModuleChecked(FName Name)
	{
		return LoadModuleChecked<T>(Name);
	}
	template <class T>
	static T* GetModulePtr(FName Name)
	{
		return static_cast<T*>(StandIn::FindModule(Name));
	}
};
#define IMPLEMENT_MODULE(Class, Name)                                                                                                                          \
	[[maybe_unused]] static const bool bRegistered##Name = StandIn::RegisterModule(#Name, []() -> IModuleInterface* { return new Class; });

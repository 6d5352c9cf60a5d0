#pragma once

#include "Textures/SlateIcon.h"
#include "Widgets/Docking/SDockTab.h"

// Seen in: Cesium
class FSpawnTabArgs
{
};
using FOnSpawnTab = TDelegate<TSharedRef<SDockTab>(const FSpawnTabArgs&)>;
namespace ETabSpawnerMenuType
{
enum Type
{
	Hidden
};
}

// Seen in: Cesium
struct FTabId
{
	explicit FTabId(FName InTabType) : TabType(InTabType) {}
	FName TabType;
};

// Seen in: Cesium, VibeUE
struct FTabSpawnerEntry
{
	FTabSpawnerEntry& SetDisplayName(const FText&) { return *this; }
	FTabSpawnerEntry& SetIcon(const FSlateIcon&) { return *this; }
	FTabSpawnerEntry& SetMenuType(ETabSpawnerMenuType::Type) { return *this; }
	FOnSpawnTab StandInSpawn;
	TSharedPtr<SDockTab> StandInTab;
};

// Seen in: Cesium, VibeUE
class FGlobalTabmanager
{
public:
	static const TSharedRef<FGlobalTabmanager>& Get()
	{
		static const auto Only = MakeShared<FGlobalTabmanager>();
		return Only;
	}
	FTabSpawnerEntry& RegisterNomadTabSpawner(FName Name, const FOnSpawnTab& Spawn)
	{
		check(!StandInSpawners.Contains(Name));
		return StandInSpawners.Add(Name, {Spawn, nullptr});
	}
	void UnregisterNomadTabSpawner(FName Name) { StandInSpawners.Remove(Name); }
	TSharedPtr<SDockTab> TryInvokeTab(const FTabId& Id)
	{
		FTabSpawnerEntry& Entry = StandInSpawners[Id.TabType];
		return Entry.StandInTab ? Entry.StandInTab : Entry.StandInTab = Entry.StandInSpawn.Execute({});
	}
	TMap<FName, FTabSpawnerEntry> StandInSpawners;
};

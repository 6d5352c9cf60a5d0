#pragma once

#include "Textures/SlateIcon.h"

using FExecuteAction = FSimpleDelegate;

// Seen in: VibeUE
struct FUIAction
{
	explicit FUIAction(FExecuteAction InAction) : ExecuteAction(InAction) {}
	FExecuteAction ExecuteAction;
};

// Seen in: VibeUE
struct FToolMenuEntry
{
	static FToolMenuEntry InitMenuEntry(FName Name, const FText&, const FText&, const FSlateIcon&, const FUIAction& Action)
	{
		return {Name, Action.ExecuteAction};
	}
	FName Name;
	FExecuteAction StandInAction;
};

// Seen in: VibeUE, RealtimeMesh
struct FToolMenuSection
{
	void AddEntry(const FToolMenuEntry& Entry) { StandInEntries.Add(Entry.Name, Entry.StandInAction); }
	static inline TMap<FName, FExecuteAction> StandInEntries;
};

// Seen in: RealtimeMesh
struct UToolMenu
{
	FToolMenuSection& FindOrAddSection(FName)
	{
		static FToolMenuSection Only;
		return Only;
	}
};

// Seen in: RealtimeMesh
struct FToolMenuOwnerScoped
{
	explicit FToolMenuOwnerScoped(void*) {}
};

// Seen in: RealtimeMesh
struct UToolMenus
{
	static UToolMenus* Get()
	{
		static UToolMenus Only;
		return &Only;
	}
	UToolMenu* ExtendMenu(FName)
	{
		static UToolMenu Only;
		return &Only;
	}
	static void RegisterStartupCallback(const FSimpleMulticastDelegate::FDelegate& Callback) { Callback.Execute(); }
	static void UnRegisterStartupCallback(const void*) {}
	static void UnregisterOwner(void*) { FToolMenuSection::StandInEntries.Reset(); }
};

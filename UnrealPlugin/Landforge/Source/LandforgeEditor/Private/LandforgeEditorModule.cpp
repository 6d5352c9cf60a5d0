// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "CoreMinimal.h"
#include "Editor.h"
#include "Framework/Application/SlateApplication.h"
#include "Framework/Docking/TabManager.h"
#include "LandforgeTerrainMaterials.h"
#include "Modules/ModuleManager.h"
#include "Tab/SLandforgeTab.h"
#include "ToolMenus.h"
#include "Widgets/Docking/SDockTab.h"

#define LOCTEXT_NAMESPACE "LandforgeEditorModule"

class FLandforgeEditorModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		if (IsRunningCommandlet())
		{
			return;
		}
		FGlobalTabmanager::Get()
			->RegisterNomadTabSpawner(TabName(), FOnSpawnTab::CreateStatic(&SpawnTab))
			.SetDisplayName(TabTitle())
			.SetMenuType(ETabSpawnerMenuType::Hidden);
		UToolMenus::RegisterStartupCallback(FSimpleMulticastDelegate::FDelegate::CreateRaw(this, &FLandforgeEditorModule::AddMenuEntry));
		PlacedHandle = FEditorDelegates::OnNewActorsPlaced.AddStatic(&Landforge::GiveTerrainsMaterials);
	}

	virtual void ShutdownModule() override
	{
		if (IsRunningCommandlet())
		{
			return;
		}
		ULandforgeTabState::Shutdown();
		FEditorDelegates::OnNewActorsPlaced.Remove(PlacedHandle);
		UToolMenus::UnRegisterStartupCallback(this);
		UToolMenus::UnregisterOwner(this);
		if (FSlateApplication::IsInitialized())
		{
			FGlobalTabmanager::Get()->UnregisterNomadTabSpawner(TabName());
		}
	}

private:
	static FName TabName() { return FName(TEXT("Landforge")); }
	static FText TabTitle() { return LOCTEXT("Title", "Landforge"); }
	static void OpenTab() { FGlobalTabmanager::Get()->TryInvokeTab(FTabId(TabName())); }
	static TSharedRef<SDockTab> SpawnTab(const FSpawnTabArgs& Args) { return SNew(SDockTab).TabRole(ETabRole::NomadTab)[SNew(SLandforgeTab)]; }

	void AddMenuEntry()
	{
		const FToolMenuOwnerScoped Owner(this);
		FToolMenuSection& Section = UToolMenus::Get()->ExtendMenu("MainFrame.MainMenu.Window")->FindOrAddSection("Landforge");
		const FText Hint = LOCTEXT("Hint", "Bake a landscape from plate tectonics and river erosion.");
		Section.AddEntry(FToolMenuEntry::InitMenuEntry(TabName(), TabTitle(), Hint, FSlateIcon(), FUIAction(FExecuteAction::CreateStatic(&OpenTab))));
	}

	FDelegateHandle PlacedHandle;
};

IMPLEMENT_MODULE(FLandforgeEditorModule, LandforgeEditor)

#undef LOCTEXT_NAMESPACE

#pragma once

#include "IDetailsView.h"
#include "Modules/ModuleInterface.h"

// Seen in: Gaea2Unreal, Houdini
struct FDetailsViewArgs
{
	enum ENameAreaSettings
	{
		HideNameArea,
		ObjectsUseNameArea
	} NameAreaSettings = ObjectsUseNameArea;
	bool bAllowSearch = true;
};

// Seen in: Gaea2Unreal
struct FPropertyEditorModule : IModuleInterface
{
	TSharedRef<IDetailsView> CreateDetailView(const FDetailsViewArgs&) { return MakeShared<IDetailsView>(); }
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Tab/SLandforgeTab.h"

#include "IDetailsView.h"
#include "LandforgeRecipe.h"
#include "Modules/ModuleManager.h"
#include "PropertyEditorModule.h"
#include "Tab/LandforgeTabState.h"
#include "Tab/SLandforgePicture.h"
#include "Widgets/Input/SButton.h"
#include "Widgets/Layout/SScaleBox.h"
#include "Widgets/Layout/SSplitter.h"
#include "Widgets/Layout/SWrapBox.h"
#include "Widgets/Notifications/SProgressBar.h"
#include "Widgets/SBoxPanel.h"
#include "Widgets/Text/STextBlock.h"

#define LOCTEXT_NAMESPACE "SLandforgeTab"

void SLandforgeTab::Construct(const FArguments& InArgs)
{
	State.Reset(&ULandforgeTabState::Get());
	State->Open();

	FPropertyEditorModule& Properties = FModuleManager::LoadModuleChecked<FPropertyEditorModule>("PropertyEditor");
	FDetailsViewArgs ViewArgs;
	ViewArgs.NameAreaSettings = FDetailsViewArgs::HideNameArea;
	RecipeView = Properties.CreateDetailView(ViewArgs);
	ViewArgs.bAllowSearch = false;
	const TSharedRef<IDetailsView> OptionsView = Properties.CreateDetailView(ViewArgs);
	OptionsView->SetObject(State.Get());

	// clang-format off
	ChildSlot
	[
		SNew(SSplitter)
		+ SSplitter::Slot().Value(0.45f)[RecipeView.ToSharedRef()]
		+ SSplitter::Slot().Value(0.55f)[MakePreviewPane(OptionsView)]
	];
	// clang-format on

	UpdateHandle = FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateSP(this, &SLandforgeTab::Update), 0.1f);
}

SLandforgeTab::~SLandforgeTab()
{
	FTSTicker::GetCoreTicker().RemoveTicker(UpdateHandle);
	if (UObjectInitialized() && State.IsValid())
	{
		State->Close();
	}
}

bool SLandforgeTab::Update(float DeltaSeconds)
{
	if (ShownRecipe.Get() != &State->GetRecipe())
	{
		ShownRecipe = &State->GetRecipe();
		RecipeView->SetObject(ShownRecipe.Get());
	}
	return true;
}

TSharedRef<SWidget> SLandforgeTab::MakeButtons()
{
	const TSharedRef<SWrapBox> Row = SNew(SWrapBox).UseAllottedSize(true);
	const auto Add = [this, &Row](void (ULandforgeTabState::*Action)(), const FText& Label, const FText& Hint)
	{
		const bool bWhileBusy = Action == &ULandforgeTabState::Cancel;
		// clang-format off
		Row->AddSlot().Padding(2.0f)
		[
			SNew(SButton)
			.Text(Label)
			.ToolTipText(Hint)
			.IsEnabled_Lambda([this, bWhileBusy]() { return State->IsBusy() == bWhileBusy; })
			.OnClicked_Lambda([this, Action]() { (State.Get()->*Action)(); return FReply::Handled(); })
		];
		// clang-format on
	};
	Add(&ULandforgeTabState::Bake, LOCTEXT("Bake", "Bake"),
		LOCTEXT("BakeHint", "Make the landscape, or update the one that this recipe made. Sculpting on other edit layers stays."));
	Add(&ULandforgeTabState::BakeRegions, LOCTEXT("BakeRegions", "Bake All Regions"),
		LOCTEXT("BakeRegionsHint", "Bake windows side by side until they cover the world, each as a landscape of its own."));
	Add(&ULandforgeTabState::Cancel, LOCTEXT("Cancel", "Cancel"), LOCTEXT("CancelHint", "Stop the bake and leave the level as it is."));
	Add(&ULandforgeTabState::PlacePlayerStart, LOCTEXT("PlayerStart", "Place Player Start"),
		LOCTEXT("PlayerStartHint", "Move the level's player start onto dry, level ground of the landscape, or make one there."));
	Add(&ULandforgeTabState::NewSeed, LOCTEXT("NewSeed", "New Seed"), LOCTEXT("NewSeedHint", "Another world of the same kind."));
	Add(&ULandforgeTabState::Refresh, LOCTEXT("Refresh", "Refresh"), LOCTEXT("RefreshHint", "Read the recipe's files and textures again for the preview."));
	Add(&ULandforgeTabState::ImportHeightmap, LOCTEXT("ImportHeightmap", "Import Heightmap"),
		LOCTEXT("ImportHeightmapHint", "Start this recipe from a heightmap file."));
	Add(&ULandforgeTabState::InspectHeightmap, LOCTEXT("Inspect", "Inspect Heightmap"),
		LOCTEXT("InspectHint", "Say what the recipe's heightmap holds, lacks and needs repaired."));
	Add(&ULandforgeTabState::ErodeSelected, LOCTEXT("Erode", "Erode Selected"),
		LOCTEXT("ErodeHint", "Erode the selected landscape onto an edit layer of its own."));
	Add(&ULandforgeTabState::ImportFolder, LOCTEXT("ImportFolder", "Import Bake"),
		LOCTEXT("ImportFolderHint", "Put a folder from the command line into the selected Landforge landscape, or a new one."));
	Add(&ULandforgeTabState::ImportToml, LOCTEXT("ImportToml", "Import TOML"), LOCTEXT("ImportTomlHint", "Replace the recipe's settings with a file's."));
	Add(&ULandforgeTabState::ExportToml, LOCTEXT("ExportToml", "Export TOML"),
		LOCTEXT("ExportTomlHint", "Write the recipe and the level's sketch shapes for the command line."));
	return Row;
}

TSharedRef<SWidget> SLandforgeTab::MakePreviewPane(const TSharedRef<IDetailsView>& OptionsView)
{
	// clang-format off
	return SNew(SVerticalBox)
		+ SVerticalBox::Slot().FillHeight(0.6f).Padding(4.0f)
		[
			SNew(SScaleBox).Stretch(EStretch::ScaleToFit)
			[
				SNew(SLandforgePicture)
			]
		]
		+ SVerticalBox::Slot().AutoHeight().Padding(4.0f)
		[
			SNew(STextBlock).AutoWrapText(true).Text_Lambda([this]() { return FText::FromString(State->GetSummary()); })
		]
		+ SVerticalBox::Slot().AutoHeight().Padding(4.0f)
		[
			SNew(SProgressBar).Percent_Lambda([this]() { return TOptional<float>(State->GetFraction()); })
		]
		+ SVerticalBox::Slot().AutoHeight().Padding(2.0f)[MakeButtons()]
		+ SVerticalBox::Slot().AutoHeight().Padding(4.0f)
		[
			SNew(STextBlock).AutoWrapText(true).Text_Lambda([this]() { return FText::FromString(State->GetStatus()); })
		]
		+ SVerticalBox::Slot().FillHeight(0.4f)[OptionsView];
	// clang-format on
}

#undef LOCTEXT_NAMESPACE

#include "EditorCases.h"

#include "Components/SplineComponent.h"
#include "DesktopPlatformModule.h"
#include "Framework/Docking/TabManager.h"
#include "LandforgeBakeCommandlet.h"
#include "LandforgeSketch.h"
#include "LandforgeTabState.h"
#include "Misc/FileHelper.h"
#include "Misc/MessageDialog.h"
#include "Misc/PackageName.h"
#include "Styling/SlateBrush.h"
#include "ToolMenus.h"

/** Opens the tab from the menu, and works it through its widgets. */
struct FTabUser
{
	FTabUser()
	{
		FToolMenuSection::StandInEntries[u"Landforge"].Execute();
		Collect(*FGlobalTabmanager::Get()->StandInSpawners[u"Landforge"].StandInTab);
		State = Cast<ULandforgeTabState>(*StandIn::Objects().FindByPredicate([](UObject* Each) { return Each->IsA<ULandforgeTabState>(); }));
	}
	void Collect(SWidget& Widget)
	{
		if (Widget.StandInState.OnClicked) Buttons.Add(Widget.StandInState.Text().ToString(), &Widget.StandInState);
		else if (Widget.StandInState.Text) Status = Widget.StandInState.Text;
		if (Widget.StandInState.Image) Image = Widget.StandInState.Image;
		for (const TSharedRef<SWidget>& Child : Widget.StandInState.Children) Collect(*Child);
	}
	void Click(const TCHAR* Label, const FString& Path = {})
	{
		if (!Path.IsEmpty()) FDesktopPlatformModule::Get()->StandInChoice = {Path};
		check(Buttons[Label]->IsEnabled());
		Buttons[Label]->OnClicked();
	}
	FString Finish()
	{
		StandIn::TickUntil([this] { return !State->IsBusy(); });
		return Status().ToString();
	}
	bool SeesNewPicture()
	{
		const UObject* Before = State->GetPicture();
		return StandIn::TickUntil([&] { return State->GetPicture() != Before || Status().ToString().Contains(u"Preview:"); }) && Image() && Image()->GetResourceObject() != Before;
	}
	ULandforgeTabState* State;
	TMap<FString, SWidget::FStandInState*> Buttons;
	TFunction<FText()> Status;
	TFunction<const FSlateBrush*()> Image;
};

static FString SavePeakFile()
{
	FString Text = FString::Printf(u"ncols %d\nnrows %d\nxllcorner 500000\nyllcorner 4000000\ncellsize 40\n", MapWidth, MapHeight);
	for (int32 Index = 0; Index < MapWidth * MapHeight; ++Index) Text += FString::Printf(u"%.2f ", PeakHeightM(Index % MapWidth, Index / MapWidth, 400));
	const FString Path = StandIn::TempDir() / u"Surveys/île.asc";
	FFileHelper::SaveStringToFile(Text, *Path);
	return Path;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FTabCase, "Landforge.Editor.Tab", EditorCase)
bool FTabCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel();
	FTabUser User;
	User.Click(u"Import Heightmap", SavePeakFile());
	TestTrue(u"the report: " + User.Finish(), User.Finish().Contains(u"127"));
	TestEqual(u"the path counts from the project", User.State->GetRecipe().Settings.Heightmap.File.File.FilePath, FString(u"Surveys/île.asc"));
	TestTrue(u"a preview comes", User.SeesNewPicture());
	User.Click(u"New Seed");
	TestTrue(u"and follows the seed", User.SeesNewPicture());
	for (const ELandforgePreviewKind Kind : {ELandforgePreviewKind::Biomes, ELandforgePreviewKind::LandUse})
	{
		const TArray<uint8> Before = User.State->GetPicture()->GetPlatformData()->Mips[0].BulkData.StandInBytes;
		User.State->Show = Kind;
		TestTrue(u"an overlay", User.SeesNewPicture() && User.State->GetPicture()->GetPlatformData()->Mips[0].BulkData.StandInBytes != Before);
	}

	User.Click(u"Bake");
	User.Click(u"Cancel");
	TestTrue(u"cancelling leaves nothing", User.Finish().Contains(u"cancelled") && ActorsOf<AActor>(World).IsEmpty());
	User.Click(u"Bake");
	TestFalse(u"one bake at a time", User.Buttons[u"Bake"]->IsEnabled());
	if (!TestTrue(User.Finish(), User.Finish().Contains(u"127 by 64") && ActorsOf<ALandscape>(World).Num() == 1)) return false;
	TestEqual(u"the scratch recipe became an asset", User.State->Recipe->GetPackage()->GetName(), FString(u"/Game/Landforge/Recipe"));

	const FString Toml = StandIn::TempDir() / u"Recipes/My World.toml";
	const FString Before = User.State->Recipe->ToToml();
	FString Exported;
	User.Click(u"Export TOML", Toml);
	TestTrue(u"paths count from the exported file", FFileHelper::LoadFileToString(Exported, *Toml) && Exported.Contains(u"\"../Surveys/île.asc\""));
	User.Click(u"New Seed");
	User.Click(u"Import TOML", Toml);
	TestEqual(u"it comes back the same", User.State->Recipe->ToToml(), Before);

	User.State->Recipe = NewObject<ULandforgeRecipe>();
	User.State->Recipe->Settings.Size = {8129, 8129};
	FMessageDialog::StandInAnswers = {EAppReturnType::No};
	User.Click(u"Bake");
	TestTrue(u"a very large one asks first", FMessageDialog::StandInAnswers.IsEmpty() && User.Finish().Contains(u"Nothing was changed"));

	User.State->Recipe = NewPeakRecipe();
	User.Click(u"Bake");
	UWorld* Other = OpenLevel();
	TestTrue(u"a bake does not land in another level", User.Finish().Contains(u"level was closed") && ActorsOf<AActor>(Other).IsEmpty());

	User.State->Recipe = nullptr;
	User.Click(u"Bake");
	StandIn::ShutDownModules();
	StandIn::Tick();
	return TestTrue(u"shutting down during a bake leaves nothing", ActorsOf<AActor>(Other).IsEmpty());
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FSketchCase, "Landforge.Editor.SketchesAndPlaces", EditorCase)
bool FSketchCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel();
	FLandforgeLandscapeOptions Options;
	Options.Origin = {-100000, 50000, 0};
	ULandforgeRecipe* Recipe = NewObject<ULandforgeRecipe>();
	Recipe->Settings.Size = {127, 127};
	Recipe->Settings.ExtentKm = 12.6;
	ALandforgeSketchVolume* Arena = World->SpawnActor<ALandforgeSketchVolume>(Options.Origin + FVector(700000, 500000, 0), FRotator(0, 30, 0));
	Arena->SetActorScale3D(FVector(2.0));
	Arena->Site.HeightM = 222;
	World->SpawnActor<ALandforgeSketchSpline>(Options.Origin + FVector(500000, 700000, 0), FRotator(0, 90, 0));
	World->SpawnActor<ALandforgeSketchSpline>()->Recipe = NewObject<ULandforgeRecipe>();

	const FLandforgeRecipeSketch Sketch = FLandforgeOperation::GetLevelSettings(*Recipe, nullptr, Options.Origin).Sketch;
	TestTrue(u"a spline is a line in metres, and another recipe's is left out", Sketch.Ranges.Num() == 1 && Sketch.Ranges[0].PointsM.Last().Equals({5000, 7400}));
	const FLandforgeEditorResult Result = ULandforgeEditorLibrary::BakeLandscape(Recipe, Options, {});
	if (!TestTrue(Result.Message, Result.bSucceeded)) return false;
	TestEqual(u"the volume is level ground", LevelZ(*Result.Landscape, 70, 50), 22200.0, 10.0);
	TestEqual(u"to its edge", LevelZ(*Result.Landscape, 72, 52), 22200.0, 10.0);

	int32 Towns = 0, Roads = 0;
	for (const ALandforgeFeature* Feature : ULandforgeEditorLibrary::GetFeatures(Result.Landscape))
	{
		if (Feature->ActorHasTag(u"Landforge.Settlement") && ++Towns)
		{
			const FVector Vertex = (Feature->GetActorLocation() - Options.Origin) / 10000;
			TestTrue(u"a town has its name and people", Feature->GetActorLabel() == Feature->Info.Name && Feature->Info.Population > 0 && Feature->Tags.Num() > 1);
			TestEqual(u"and stands on the ground", Feature->GetActorLocation().Z, LevelZ(*Result.Landscape, FMath::RoundToInt32(Vertex.X), FMath::RoundToInt32(Vertex.Y)), 2000.0);
		}
		Roads += Feature->Spline->ComponentHasTag(u"Landforge.Road") && Feature->Spline->GetNumberOfSplinePoints() >= 2;
	}
	return TestTrue(u"towns and roads", Towns > 1 && Roads > 0);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FCommandletCase, "Landforge.Editor.Commandlet", EditorCase)
bool FCommandletCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel();
	NewPeakRecipe();
	FString MapFile;
	FPackageName::DoesPackageExist(u"/Game/World", &MapFile);
	FFileHelper::SaveStringToFile(u"level", *MapFile);
	UCommandlet* Commandlet = NewObject<ULandforgeBakeCommandlet>();
	for (const TCHAR* Words : {u"Usage", u"/Game/Other cannot be loaded", u"no recipe asset /Game/Nothing"}) AddExpectedError(Words);
	TestEqual(u"no arguments", Commandlet->Main(u""), 2);
	TestEqual(u"no such level", Commandlet->Main(u"-Map=/Game/Other -Recipe=/Game/Peak.Peak"), 2);
	TestEqual(u"no such recipe", Commandlet->Main(u"-Map=/Game/World -Recipe=/Game/Nothing"), 2);
	TestEqual(u"a bake", Commandlet->Main(u"-Map=/Game/World -Recipe=/Game/Peak.Peak"), 0);
	TestEqual(u"and another", Commandlet->Main(u"-Map=/Game/World -Recipe=/Game/Peak.Peak"), 0);
	return TestTrue(u"one landscape, saved each time", ActorsOf<ALandscape>(World).Num() == 1 && GEditor->StandInSaves == 2);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FCookCase, "Landforge.Editor.CookedRecipeCarriesItsInputs", EditorCase)
bool FCookCase::RunTest(const FString& Parameters)
{
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	for (const TCHAR* Name : {u"Maps/Rock_x0_y0.r16", u"Maps/Rock_x1_y0.r16", u"Maps/Rock_x0_y0.json", u"Maps/Other.r16"}) FFileHelper::SaveStringToFile(u"data", *(StandIn::TempDir() / Name));
	Recipe->Settings.Sketch.Hardness.File.FilePath = u"Maps/Rock_x0_y0.r16";
	Recipe->PreSave({true});
	Recipe->Settings.Heightmap.File.Texture = nullptr;
	std::remove(TCHAR_TO_UTF8(*(StandIn::TempDir() / u"Maps/Rock_x1_y0.r16")));
	const FLandforgeBakeRequest Request = Recipe->ToBakeRequest();
	TestTrue(u"tiles and sidecars", Request.Inputs.Num() == 3 && Request.Inputs.Contains(u"Maps/Rock_x1_y0.r16"));
	TestEqual(u"a texture's pixels", Request.Images[u"heightmap.file"].Pixels.Num(), 4 * MapWidth * MapHeight);
	Recipe->PreSave({false});
	return TestTrue(u"an ordinary save holds no copy", Recipe->ToBakeRequest().Images.IsEmpty());
}

#include "EditorCases.h"

#include "LandforgeBakeCommandlet.h"
#include "Misc/FileHelper.h"

#if !UE_VERSION_OLDER_THAN(5, 6, 0)
#include "Cooker/CookEvents.h"
#endif

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FCommandletCase, "Landforge.Editor.Commandlet", EditorCase)
bool FCommandletCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel();
	NewPeakRecipe();
	SaveLevelFile();
	UCommandlet* Commandlet = NewObject<ULandforgeBakeCommandlet>();
	for (const TCHAR* Words : {u"Usage", u"/Game/Other cannot be loaded", u"no recipe asset /Game/Nothing"})
		AddExpectedError(Words);
	TestEqual(u"no arguments", Commandlet->Main(u""), 2);
	TestEqual(u"no such level", Commandlet->Main(u"-Map=/Game/Other -Recipe=/Game/Peak.Peak"), 2);
	TestEqual(u"no such recipe", Commandlet->Main(u"-Map=/Game/World -Recipe=/Game/Nothing"), 2);
	TestEqual(u"a bake", Commandlet->Main(u"-Map=/Game/World -Recipe=/Game/Peak.Peak"), 0);
	TestEqual(u"and another", Commandlet->Main(u"-Map=/Game/World -Recipe=/Game/Peak.Peak -Nanite"), 0);
	TestTrue(u"with Nanite", ActorsOf<ALandscape>(World)[0]->StandInNaniteBuilt);
	MakeOlder(*ActorsOf<ALandscape>(World)[0]);
	AddExpectedError(u"KeepLand or Replace");
	TestEqual(u"older land", Commandlet->Main(u"-Map=/Game/World -Recipe=/Game/Peak.Peak"), 1);
	TestEqual(u"with the flag", Commandlet->Main(u"-Map=/Game/World -Recipe=/Game/Peak.Peak -Replace"), 0);
	return TestTrue(u"one landscape, saved after each bake", ActorsOf<ALandscape>(World).Num() == 1 && GEditor->StandInSaves == 3);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FCookCase, "Landforge.Editor.CookedRecipeCarriesItsInputs", EditorCase)
bool FCookCase::RunTest(const FString& Parameters)
{
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	for (const TCHAR* Name :
		{u"Maps/Rock_x0_y0.r16", u"Maps/Rock_x1_y0.r16", u"Maps/Rock_x0_y0.json", u"Maps/Rock_x0_y0.wld", u"Maps/Rock_x0_y0.r16.aux.xml", u"Maps/Other.r16"})
		FFileHelper::SaveStringToFile(u"data", *(StandIn::TempDir() / Name));
	Recipe->Settings.Sketch.Hardness.File.FilePath = u"Maps/Rock_x0_y0.r16";
	Recipe->PreSave({true});
	Recipe->Settings.Heightmap.File.Texture = nullptr;
	std::remove(TCHAR_TO_UTF8(*(StandIn::TempDir() / u"Maps/Rock_x1_y0.r16")));
	const FLandforgeBakeRequest Request = Recipe->ToBakeRequest();
	TestTrue(u"tiles and sidecars", Request.Inputs.Num() == 5 && Request.Inputs.Contains(u"Maps/Rock_x1_y0.r16"));
	TestEqual(u"a texture's pixels", Request.Images[u"heightmap.file"].Pixels.Num(), 4 * MapWidth * MapHeight);
	Recipe->PreSave({false});
	return TestTrue(u"an ordinary save holds no copy", Recipe->ToBakeRequest().Images.IsEmpty());
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FPartitionedCommandletCase, "Landforge.Editor.CommandletOnAPartitionedMap", EditorCase)
bool FPartitionedCommandletCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel(true);
	NewPeakRecipe();
	SaveLevelFile();
	const TGuardValue<bool> Running(StandIn::bCommandlet, true);
	const auto Run = [] { return NewObject<ULandforgeBakeCommandlet>()->StandInRun(u"-Map=/Game/World -Recipe=/Game/Peak.Peak", true); };
	TestEqual(u"another plugin's error does not fail a bake", Run(), 0);
	ALandscape& Landscape = *ActorsOf<ALandscape>(World)[0];
	TestTrue(u"it is merged before it is saved", Landscape.IsUpToDate());
	Landscape.StandInInfo.StandInProxies[0]->StandInLoaded = false;
	TestEqual(u"a second bake loads the landscape", Run(), 0);
	Landscape.StandInUpdatesPerMerge = 1000;
	AddExpectedError(u"did not finish merging");
	TestEqual(u"a merge that never ends", Run(), 1);
	return TestEqual(u"saves", GEditor->StandInSaves, 2);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStaleImageCase, "Landforge.Editor.CookedImagesGoWithTheirSettings", EditorCase)
bool FStaleImageCase::RunTest(const FString& Parameters)
{
	const FString Path = StandIn::TempDir() / u"recipe.toml";
	FFileHelper::SaveStringToFile(u"seed = 3", *Path);
	const TFunction<void(ULandforgeRecipe&)> Replacements[] = {
		[](ULandforgeRecipe& Recipe) { Recipe.ApplyPreset(u"island"); },
		[](ULandforgeRecipe& Recipe) { Recipe.FromToml(u"seed = 3"); },
		[&Path](ULandforgeRecipe& Recipe) { Recipe.ImportToml(Path); },
		[](ULandforgeRecipe& Recipe) { Recipe.Settings = FLandforgeRecipeSettings(); },
	};
	for (int32 Way = 0; Way < 4; ++Way)
	{
		ULandforgeRecipe* Recipe = NewPeakRecipe(u"Peak" + FString::FromInt(Way));
		Recipe->PreSave({true});
		Recipe->Settings.Heightmap.File.Texture = nullptr;
		TestEqual(u"images in the game", Recipe->ToBakeRequest().Images.Num(), 1);
		Replacements[Way](*Recipe);
		TestEqual(u"images after replacement " + FString::FromInt(Way), Recipe->ToBakeRequest().Images.Num(), 0);
	}
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FCookDependencyCase, "Landforge.Landscape.CookNamesItsInputs", EditorCase)
bool FCookDependencyCase::RunTest(const FString& Parameters)
{
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	for (const TCHAR* Name : {u"Maps/Rock.r16", u"Maps/Rock.json"})
		FFileHelper::SaveStringToFile(u"data", *(StandIn::TempDir() / Name));
	Recipe->Settings.Sketch.Hardness.File.FilePath = u"Maps/Rock.r16";
	TArray<FString> Named;
	Recipe->PreSave({true, &Named});
#if !UE_VERSION_OLDER_THAN(5, 6, 0)
	TestTrue(u"the way of 5.5 is not used", Named.IsEmpty());
	UE::Cook::FCookEventContext Context;
	Recipe->OnCookEvent(UE::Cook::ECookEvent::PlatformCookDependencies, Context);
	Named = Context.StandInDependencies;
#endif
	TestTrue(u"the file and its sidecar", Named.Contains(StandIn::TempDir() / u"Maps/Rock.r16") && Named.Contains(StandIn::TempDir() / u"Maps/Rock.json"));
	return TestTrue(u"the texture", Named.Contains(Recipe->Settings.Heightmap.File.Texture->GetPackage()->GetName()));
}

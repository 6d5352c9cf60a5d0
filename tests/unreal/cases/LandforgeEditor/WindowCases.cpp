// Windows of a world, and the regions that tile it.

#include "EditorCases.h"

#include "LandforgeBakeCommandlet.h"
#include "LandforgeSketch.h"
#include "Operations/LandforgePlacement.h"

using FLibrary = ULandforgeEditorLibrary;

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FRegionsCase, "Landforge.Editor.Regions", EditorCase)
bool FRegionsCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel(true);
	ULandforgeRecipe* Imported = NewPeakRecipe();
	Refuses(*this, FLibrary::BakeRegions(Imported, {}, {}), u"Cell M");
	Imported->Settings.CellM = 20;
	Refuses(*this, FLibrary::BakeRegions(Imported, {}, {}), u"Extent Y Km");
	ULandforgeRecipe* Recipe = NewWindowRecipe();
	{
		const TGuardValue<double> Fine(Recipe->Settings.CellM, 0.05);
		Refuses(*this, FLibrary::BakeRegions(Recipe, {}, {}), u"more than the editor can hold");
	}
	FLandforgeLandscapeOptions Options;
	Options.Origin = {-5000, 7000, 100};
	const FLandforgeEditorResult Result = FLibrary::BakeRegions(Recipe, Options, {});
	const TArray<ALandscape*> Regions = ActorsOf<ALandscape>(World);
	if (!TestTrue(Result.Message, Result.bSucceeded && Regions.Num() == 4))
		return false;
	TestEqual(u"the last one's corner", Regions[3]->GetActorLocation() * FVector(1, 1, 0), FVector(121000, 133000, 0));
	double WorstStepCm = 0, HighestCm = 0;
	for (int32 Along = 0; Along < 64; ++Along)
	{
		WorstStepCm = std::max(WorstStepCm, std::abs(LevelZ(*Regions[0], 63, Along) - LevelZ(*Regions[1], 0, Along)));
		WorstStepCm = std::max(WorstStepCm, std::abs(LevelZ(*Regions[1], Along, 63) - LevelZ(*Regions[3], Along, 0)));
		HighestCm = std::max(HighestCm, LevelZ(*Regions[1], 0, Along));
	}
	TestTrue(u"neighbours share their edges, which cross land", WorstStepCm == 0 && HighestCm > Options.Origin.Z);

	const TArray<ALandforgeFeature*> Features = ActorsOf<ALandforgeFeature>(World);
	TestTrue(u"a second bake updates each", FLibrary::BakeRegions(Recipe, Options, {}).bSucceeded && ActorsOf<ALandscape>(World) == Regions);
	TestTrue(u"and its features", ActorsOf<ALandforgeFeature>(World) == Features);
	TestTrue(u"a corner counts to the nearest vertex", FLibrary::BakeWindow(Recipe, {1255, 4}, Options, {}).Landscape.Get() == Regions[1]);
	Refuses(*this, FLibrary::BakeWindow(Recipe, {600, 600}, Options, {}), u"would overlap");

	World->SpawnActor<ALandforgeSketchSpline>(Options.Origin + FVector(150000, 140000, 0), FRotator::ZeroRotator);
	const FLandforgeRecipeSketch Sketch = FLandforgePlacement::GetLevelSettings(*Recipe, Regions[3], FVector::ZeroVector).Sketch;
	return TestTrue(u"a shape has its place in the world, from any region", Sketch.Ranges[0].PointsM[0].Equals({1500, 1400}));
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FWindowCommandletCase, "Landforge.Editor.CommandletBakesWindows", EditorCase)
bool FWindowCommandletCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel(true);
	SaveLevelFile();
	FLandforgeLandscapeOptions Options;
	Options.Origin = {-5000, 7000, 0};
	FLibrary::BakeWindow(NewWindowRecipe(), {0, 0}, Options, {});
	const auto Run = [](const TCHAR* More)
	{ return NewObject<ULandforgeBakeCommandlet>()->Main(FString(u"-Map=/Game/World -Recipe=/Game/Window.Window ") + More); };
	AddExpectedError(u"Usage", EAutomationExpectedErrorFlags::Contains, 3);
	for (const TCHAR* Faulty : {u"-WindowX=1260", u"-WindowX=1260 -WindowY=north", u"-WindowX=0 -WindowY=0 -Regions"})
		TestEqual(Faulty, Run(Faulty), 2);
	TestEqual(u"one window", Run(u"-WindowX=1260 -WindowY=0"), 0);
	TestEqual(u"beside the first", ActorsOf<ALandscape>(World).Last()->GetActorLocation().X, 121000.0);
	return TestTrue(u"and the rest", Run(u"-Regions") == 0 && ActorsOf<ALandscape>(World).Num() == 4);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FUidCase, "Landforge.Editor.FeaturesGoByUid", EditorCase)
bool FUidCase::RunTest(const FString& Parameters)
{
	OpenLevel();
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	ALandscape* Landscape = FLibrary::BakeLandscape(Recipe, {}, {}).Landscape;
	const TArray<ALandforgeFeature*> Features = FLibrary::GetFeatures(Landscape);
	FLandforgeFeatureInfo& River = Features[0]->Info;
	const int64 Uid = River.Uid;
	River.Id = 77;
	FLibrary::BakeLandscape(Recipe, {}, {});
	TestTrue(u"a river that had another number keeps its actor", Uid != 0 && FLibrary::GetFeatures(Landscape) == Features && River.Id == 0);
	River.Uid = 0;
	FLibrary::BakeLandscape(Recipe, {}, {});
	TestTrue(u"so does one from 0.1.0", FLibrary::GetFeatures(Landscape) == Features && River.Uid == Uid);
	River.Uid = Uid + 1;
	FLibrary::BakeLandscape(Recipe, {}, {});
	return TestFalse(u"another river with that number takes it over", IsValid(Features[0]));
}

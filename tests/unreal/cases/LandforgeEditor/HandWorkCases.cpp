// What an artist has done to a level, and what the next bake makes of it.

#include "EditorCases.h"

#include "LandforgeSketch.h"

using FLibrary = ULandforgeEditorLibrary;

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStrokesCase, "Landforge.Landscape.StrokesOnOurLayerAreNotErased", EditorCase)
bool FStrokesCase::RunTest(const FString& Parameters)
{
	OpenLevel();
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	ALandscape& Landscape = *FLibrary::BakeLandscape(Recipe, {}, {}).Landscape;
	FLandscapeLayer& Ours = Landscape.StandInLayers[0];
	TestTrue(u"only our layer is locked", Ours.StandInLocked && !Landscape.StandInLayers[1].StandInLocked);
	TestEqual(u"the selected layer", Landscape.StandInSelectedLayer, UE_VERSION_OLDER_THAN(5, 6, 0) ? 0 : 1);
	TestTrue(u"an untouched layer is baked again, and locked again", FLibrary::BakeLandscape(Recipe, {}, {}).bSucceeded && Ours.StandInLocked);

	Ours.StandInLocked = false;
	const uint16 Sculpted = ++Ours.StandInHeights[700];
	Refuses(*this, FLibrary::BakeLandscape(Recipe, {}, {}), u"changed by hand");
	TestTrue(u"the sculpting stays", Ours.StandInHeights[700] == Sculpted);
	--Ours.StandInHeights[700];
	Ours.StandInWeights[Landscape.GetLandscapeInfo()->GetLayerInfoByName(u"Rock")][700] ^= 1;
	Refuses(*this, FLibrary::BakeLandscape(Recipe, {}, {}), u"changed by hand");
	TestTrue(u"with consent it is replaced", FLibrary::BakeLandscape(Recipe, {}, {.bReplace = true}).bSucceeded && Ours.StandInLocked);
	return TestTrue(u"and the next bake need not ask", FLibrary::BakeLandscape(Recipe, {}, {}).bSucceeded);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FOlderLandCase, "Landforge.Landscape.LandOfAnOlderGenerator", EditorCase)
bool FOlderLandCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel();
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	ALandscape& Landscape = *FLibrary::BakeLandscape(Recipe, {}, {}).Landscape;
	const TArray<uint16> Old = Landscape.StandInMerged;
	const auto WorstChangeM = [&]
	{
		int32 Worst = 0;
		for (int32 Index = 0; Index < Old.Num(); ++Index)
			Worst = std::max(Worst, std::abs(Landscape.StandInMerged[Index] - Old[Index]));
		return Worst * Landscape.GetActorScale3D().Z / 128 / 100;
	};

	// Today's generator makes a lower peak of it, and the shape was part of the old land.
	MakeOlder(Landscape);
	SetPeak(*Recipe, 200);
	const ALandforgeSketch* Shape = World->SpawnActor<ALandforgeSketchSpline>(FVector(100000, 100000, 0), FRotator::ZeroRotator);
	const FString Toml = Recipe->ToToml();
	Refuses(*this, FLibrary::BakeLandscape(Recipe, {}, {}), u"KeepLand or Replace");
	{
		const TGuardValue<double> Faulty(Recipe->Settings.ExtentKm, -1);
		Refuses(*this, FLibrary::BakeLandscape(Recipe, {}, {.bKeepLand = true}), u"extent_km");
	}
	TestTrue(u"a bake that fails changes nothing", Landscape.StandInMerged == Old && Recipe->ToToml() == Toml && !Shape->Recipe);

	const FLandforgeEditorResult Kept = FLibrary::BakeLandscape(Recipe, {}, {.bKeepLand = true});
	if (!TestTrue(Kept.Message, Kept.bSucceeded && Warns(Kept, u"T_Peak_Heights")))
		return false;
	TestEqual(u"the most that a vertex has moved", WorstChangeM(), 0.0, 3.0);
	TestTrue(u"the earlier recipe is kept, with the shape", Shape->Recipe && Shape->Recipe->ToToml() == Toml && Shape->Recipe.Get() != Recipe);
	const FString Hash = ULandforgeBakeRecord::Of(&Landscape)->Hash;
	TestTrue(u"the recipe now bakes that world unasked", FLibrary::BakeLandscape(Recipe, {}, {}).Message.Contains(Hash));

	MakeOlder(Landscape);
	SetPeak(*Recipe, 200);
	Recipe->Settings.Heightmap.LowM = Recipe->Settings.Heightmap.HighM = 0;
	return TestTrue(u"or it is replaced", FLibrary::BakeLandscape(Recipe, {}, {.bReplace = true}).bSucceeded && WorstChangeM() > 150);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FCoverCase, "Landforge.Editor.HandPaintCoversTheBake", EditorCase)
bool FCoverCase::RunTest(const FString& Parameters)
{
	OpenLevel();
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	ALandscape& Landscape = *FLibrary::BakeLandscape(Recipe, {}, {}).Landscape;
	ULandscapeLayerInfoObject* Snow = Landscape.GetLandscapeInfo()->GetLayerInfoByName(u"Snow");
	Landscape.StandInLayers[1].StandInWeights.Add(Snow).Init(255, MapWidth * MapHeight);
	TestEqual(u"the share of full paint", Landscape.StandInShare(Snow, 0), 1.0);

#if !UE_VERSION_OLDER_THAN(5, 7, 0)
	// The assets of a landscape from 0.1.0.
	for (const auto& [Name, Layer] : Landscape.GetTargetLayers())
		if (Layer.LayerInfoObj->StandInBlends())
			Layer.LayerInfoObj->SetBlendMethod(ELandscapeTargetLayerBlendMethod::FinalWeightBlending, false);
	Recipe->Settings.Layers.AddDefaulted_GetRef().Name = u"Chalk";
	Recipe->Settings.Layers.AddDefaulted_GetRef().Name = u"Snow";
	TestTrue(u"the old method is named", Warns(FLibrary::BakeLandscape(Recipe, {}, {}), u"Advanced Weight Blending"));
	ULandscapeLayerInfoObject* Chalk = Landscape.GetLandscapeInfo()->GetLayerInfoByName(u"Chalk");
	TestTrue(u"a new layer blends with the old ones", Chalk->GetBlendMethod() == Snow->GetBlendMethod());
	Chalk->SetBlendMethod(ELandscapeTargetLayerBlendMethod::None, false);
	TestTrue(u"an odd one out is named", Warns(FLibrary::BakeLandscape(Recipe, {}, {}), u"LI_Chalk"));
	OpenLevel();
	TestTrue(u"a new landscape does not inherit the old method",
		FLibrary::BakeLandscape(Recipe, {}, {}).Landscape->GetLandscapeInfo()->GetLayerInfoByName(u"Snow")->StandInCovers());
#endif
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStackCase, "Landforge.Editor.LandscapesAreNotStacked", EditorCase)
bool FStackCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel();
	FLibrary::BakeLandscape(NewPeakRecipe(), {}, {});
	ULandforgeRecipe* Other = NewPeakRecipe(u"Other");
	Refuses(*this, FLibrary::BakeLandscape(Other, {}, {}), u"would overlap");
	FLandforgeLandscapeOptions Options;
	Options.Origin = {-400000, -200000, 0};
	Refuses(*this, FLibrary::BakeLandscape(Other, Options, {}), u"would overlap");
	TestEqual(u"landscapes", ActorsOf<ALandscape>(World).Num(), 1);
	Options.Origin = {-(MapWidth - 1) * MapCellM * 100, 0, 0};
	return TestTrue(u"one may touch another", FLibrary::BakeLandscape(Other, Options, {}).bSucceeded);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FLoadingCase, "Landforge.Editor.OnlyTheTargetIsLoaded", EditorCase)
bool FLoadingCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel(true);
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	FLibrary::BakeLandscape(Recipe, {}, {});
	FLandforgeLandscapeOptions Far;
	Far.Origin = {1e6, 0, 0};
	ALandscapeProxy* Unrelated = FLibrary::BakeLandscape(NewPeakRecipe(u"Other"), Far, {}).Landscape->StandInInfo.StandInProxies[0];
	Unrelated->StandInLoaded = false;
	for (const bool bCanLoad : {false, true})
	{
		World->GetWorldPartition()->StandInCanLoad = bCanLoad;
		TestTrue(u"another landscape neither blocks a bake nor is loaded", FLibrary::BakeLandscape(Recipe, {}, {}).bSucceeded && !Unrelated->StandInLoaded);
	}
	int32 Waters = 0;
	for (const ALandforgeFeature* Feature : ActorsOf<ALandforgeFeature>(World))
		if (Feature->Info.Kind == ELandforgeFeatureKind::River && ++Waters)
			TestFalse(u"a river streams out, and leaves its bed dry", Feature->StandInStreams());
	return TestTrue(u"rivers", Waters > 0);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FSublevelCase, "Landforge.Editor.AnUnloadedSublevelIsNoticed", EditorCase)
bool FSublevelCase::RunTest(const FString& Parameters)
{
	OpenLevel();
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	ALandscape& Landscape = *FLibrary::BakeLandscape(Recipe, {}, {}).Landscape;
	Landscape.StandInRect.Max.X -= Landscape.ComponentSizeQuads;
	Refuses(*this, FLibrary::BakeLandscape(Recipe, {}, {}), u"SkipMissingParts");
	return TestTrue(u"they may have been deleted", FLibrary::BakeLandscape(Recipe, {}, {.bReplace = true, .bSkipMissingParts = true}).bSucceeded);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FOldErosionCase, "Landforge.Editor.ErosionOfOtherLandIsNamed", EditorCase)
bool FOldErosionCase::RunTest(const FString& Parameters)
{
	OpenLevel();
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	ALandscape* Landscape = FLibrary::BakeLandscape(Recipe, {}, {}).Landscape;
	FLibrary::ErodeLandscape(Landscape, {});
	TestFalse(u"the same land", Warns(FLibrary::BakeLandscape(Recipe, {}, {}), u"Landforge Erosion"));
	SetPeak(*Recipe, 300);
	return TestTrue(u"other land", Warns(FLibrary::BakeLandscape(Recipe, {}, {}), u"Landforge Erosion"));
}

#include "EditorCases.h"

#include "Components/SplineComponent.h"
#include "Engine/Level.h"
#include "LandforgeEditorAccess.h"
#include "LandforgeWorld.h"
#include "Materials/Material.h"
#include "Misc/FileHelper.h"
#include "Misc/PackageName.h"
#include "Misc/ScopedSlowTask.h"
#include "Modules/ModuleManager.h"
#include "ProceduralMeshComponent.h"

#include <dlfcn.h>
#include <sys/stat.h>

using FLibrary = ULandforgeEditorLibrary;

static const TArray<uint8>& WeightsOf(ALandscape& Landscape, FName Layer)
{
	return Landscape.StandInLayers[0].StandInWeights[Landscape.GetLandscapeInfo()->GetLayerInfoByName(Layer)];
}

static bool BlendedWeightsSumTo255(ALandscape& Landscape)
{
	TArray<int32> Sums;
	Sums.Init(0, Landscape.StandInMerged.Num());
	for (const auto& [Asset, Weights] : Landscape.StandInLayers[0].StandInWeights)
	{
		for (int32 Index = 0; static_cast<const ULandscapeLayerInfoObject*>(Asset)->StandInBlends() && Index < Sums.Num(); ++Index)
			Sums[Index] += Weights[Index];
	}
	return !Sums.ContainsByPredicate([](int32 Sum) { return Sum != 255; });
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FFirstBakeCase, "Landforge.Landscape.FirstBake", EditorCase)
bool FFirstBakeCase::RunTest(const FString& Parameters)
{
	OpenLevel();
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	FLandforgeLandscapeOptions Options;
	Options.Origin = {1000, -2000, 500};
	Options.Masks = {u"wetness"};
	const FLandforgeEditorResult Result = FLibrary::BakeLandscape(Recipe, Options, {});
	if (!TestTrue(Result.Message, Result.bSucceeded))
		return false;
	ALandscape& Landscape = *Result.Landscape;

	FString Error;
	const ULandforgeWorld* World = FLibrary::BakeWorldNow(Recipe, Error);
	double WorstCm = 0;
	for (int32 Y = 0; Y < MapHeight; ++Y)
		for (int32 X = 0; X < MapWidth; ++X)
		{
			WorstCm = std::max(WorstCm, std::abs(LevelZ(Landscape, X, Y) - 500 - World->GetHeightAt(FVector(X, Y, 0) * MapCellM * 100)));
		}
	TestEqual(u"the landscape decodes to the baked heights", WorstCm, 0.0, 0.05);
	TestEqual(u"the peak is north-east", LevelZ(Landscape, 95, 20), 40500.0, 2000.0);
	TestEqual(u"the sea floor is south-west", LevelZ(Landscape, 31, 43), -1500.0, 5.0);
	TestEqual(u"the corner", Landscape.GetActorLocation() * FVector(1, 1, 0), FVector(1000, -2000, 0));
	TestEqual(u"the cell", Landscape.GetActorScale3D().X, MapCellM * 100);

	TestTrue(u"our layer, and one above it", Landscape.GetLayerIndex(u"Landforge") == 0 && Landscape.GetLayerIndex(u"Sculpting") == 1);
	TArray<FName> PaintLayers = Landscape.RetrieveTargetLayerNamesFromMaterials();
	PaintLayers.RemoveAll([](const FName& Name) { return Name.ToString().StartsWith(u"Mask_"); });
	TestTrue(u"the material has every layer", PaintLayers == World->GetData()->GetLayerNames());
	TestTrue(u"weights sum to 255", BlendedWeightsSumTo255(Landscape));
	const FLandforgeLandscapeView View = Landforge::ViewAsLandscape(*World->GetData());
	for (int32 Index = 0; Index < View.Layers.Num(); ++Index)
	{
		TestTrue(u"a layer's weights arrive in order", WeightsOf(Landscape, World->GetData()->GetLayerNames()[Index]) == TArray<uint8>(View.Layers[Index]));
	}
	TestTrue(u"grass is north-east only",
		WeightsOf(Landscape, u"Grass")[31 + 43 * MapWidth] == 0 && WeightsOf(Landscape, u"Grass").ContainsByPredicate([](uint8 Weight) { return Weight > 0; }));
	TestFalse(u"a mask does not blend", Landscape.GetLandscapeInfo()->GetLayerInfoByName(u"Mask_wetness")->StandInBlends());
	TestEqual(u"undo steps", GEditor->StandInUndoSteps, 1);

	int32 Rivers = 0, Seas = 0;
	for (const ALandforgeFeature* Feature : FLibrary::GetFeatures(&Landscape))
	{
		const FVector Corner = Feature->Surface->GetComponentTransform().TransformPosition(Feature->Surface->StandInSection.Vertices[0]);
		if (Feature->ActorHasTag(u"Landforge.Sea") && ++Seas)
			TestEqual(u"sea level", Corner.Z, 500.0);
		if (!Feature->ActorHasTag(u"Landforge.River"))
			continue;
		++Rivers;
		const FVector Source = Feature->Spline->GetLocationAtSplinePoint(0, ESplineCoordinateSpace::World);
		TestTrue(u"a river rises north-east", Source.X > 63 * MapCellM * 100 && Source.Y < 48 * MapCellM * 100);
		TestTrue(u"its water lies along its spline", FVector::Dist(Corner, Source) < 3 * MapCellM * 100);
		TestEqual(u"a width to a point", Feature->Info.WidthsCm.Num(), Feature->Spline->GetNumberOfSplinePoints());
		TestNotNull(u"its material", Feature->Surface->GetMaterial(0));
	}
	return TestTrue(u"rivers and one sea", Rivers > 0 && Seas == 1);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FRebakeCase, "Landforge.Landscape.RebakeOfAHalfLoadedLevel", EditorCase)
bool FRebakeCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel(true);
	ULandforgeRecipe* Recipe = NewPeakRecipe();
	Recipe->Settings.Size = {253, 127};
	FLandforgeLandscapeOptions Options;
	Options.ComponentsPerProxy = 1;
	const FLandforgeEditorResult First = FLibrary::BakeLandscape(Recipe, Options, {});
	if (!TestTrue(First.Message, First.bSucceeded))
		return false;
	ALandscape& Landscape = *First.Landscape;
	const TArray<ALandscapeProxy*> Proxies = Landscape.StandInInfo.StandInProxies;
	TestTrue(u"it is split into proxies", Proxies.Num() > 1);

	// An artist raises the sea floor, moves the landscape, tags the sea and adds an actor.
	Landscape.StandInLayers[1].StandInHeights[5] += 1000;
	const TArray<uint16> Sculpted = Landscape.StandInLayers[1].StandInHeights;
	Landscape.SetActorLocation(Landscape.GetActorLocation() + FVector(300, 0, 700));
	const FTransform Transform = Landscape.GetActorTransform();
	ALandforgeFeature* Sea = FLibrary::GetFeatures(&Landscape).Last();
	Sea->Tags.Add(u"Mine");
	const AActor* Bystander = World->SpawnActor<ALandforgeFeature>();
	for (int32 Index = 0; Index < Proxies.Num(); ++Index)
		Proxies[Index]->StandInLoaded = Proxies[Index]->StandInRect.Min.X == 0;
	Sea->StandInLoaded = false;

	SetPeak(*Recipe, 300);
	Recipe->Settings.Size = {MapWidth, MapHeight};
	const TArray<uint16> Before = Landscape.StandInLayers[0].StandInHeights;
	World->GetWorldPartition()->StandInCanLoad = false;
	Refuses(*this, FLibrary::BakeLandscape(Recipe, Options, {}), u"could not be loaded");
	TestTrue(u"a refusal writes nothing", Landscape.StandInLayers[0].StandInHeights == Before);

	World->GetWorldPartition()->StandInCanLoad = true;
	Options.LayerNames.Add(u"Grass", u"Meadow");
	const FLandforgeEditorResult Second = FLibrary::BakeLandscape(Recipe, Options, {});
	TestTrue(Second.Message, Second.bSucceeded && Second.Landscape.Get() == &Landscape);
	TestTrue(u"it says that the size was kept", Second.Warnings.ContainsByPredicate([](const FString& Each) { return Each.Contains(u"kept its 253 by 127"); }));
	TestEqual(u"the half that was unloaded is new", LevelZ(Landscape, 190, 40), 30700.0, 600.0);
	TestTrue(u"the sculpting is kept",
		Landscape.StandInLayers[1].StandInHeights == Sculpted && Landscape.StandInMerged[5] == Landscape.StandInLayers[0].StandInHeights[5] + 1000);
	TestTrue(u"the transform is kept", Landscape.GetActorLocation() == Transform.GetLocation() && Landscape.GetActorScale3D() == Transform.GetScale3D());
	TestTrue(u"a renamed layer leaves no weight behind",
		BlendedWeightsSumTo255(Landscape) && Landscape.RetrieveTargetLayerNamesFromMaterials().Contains(FName(u"Meadow")));
	TestTrue(u"the sea is the same actor", FLibrary::GetFeatures(&Landscape).Contains(Sea) && Sea->ActorHasTag(u"Mine"));
	TestEqual(u"and follows the landscape", Sea->GetActorLocation(), FVector(300, 0, 700));
	TestTrue(u"other actors are untouched", IsValid(Bystander) && Bystander->StandInModifications == 0);

	// An actor that was deleted is not one that failed to load.
	World->EditorDestroyActor(Sea, true);
	SetPeak(*Recipe, 900);
	// On so steep a peak the drawn river's valley would reach the summit.
	Recipe->Settings.Sketch.Rivers.Reset();
	Refuses(*this, FLibrary::BakeLandscape(Recipe, Options, {}), u"ChangeHeightRange");
	TestTrue(u"the range is kept", Landscape.GetActorScale3D() == Transform.GetScale3D());
	Options.bPlaceWater = false;
	const FLandforgeEditorResult Wider = FLibrary::BakeLandscape(Recipe, Options, {true, false});
	TestTrue(Wider.Message, Wider.bSucceeded && Landscape.StandInInfo.StandInFixups == 1);
	TestEqual(u"the taller peak", LevelZ(Landscape, 190, 40), 90700.0, 1800.0);
	TestEqual(u"sea level has not moved", LevelZ(Landscape, 60, 90), -1300.0, 10.0);
	return TestTrue(u"features that are gone are removed", FLibrary::GetFeatures(&Landscape).IsEmpty());
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FOwnMaterialCase, "Landforge.Landscape.OwnMaterialAndFolders", EditorCase)
bool FOwnMaterialCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel();
	FString Error;
	const FLandforgeWorldPtr Data = FLibrary::BakeWorldNow(NewPeakRecipe(), Error)->GetData();
	TArray<uint8> Bytes;
	Data->ToBytes(FLandforgeWorldData::AllChannels, Bytes, Error);
	const FString Folder = StandIn::TempDir() / u"My Bake";
	FFileHelper::SaveArrayToFile(Bytes, *(Folder / u"world.lfw"));

	FLandforgeLandscapeOptions Options;
	Options.Material = NewObject<UMaterial>();
	Options.Material->StandInLayerNames = {u"Turf", u"Stone", u"Spare"};
	Refuses(*this, FLibrary::ImportBakeFolder(Folder, Options, {}), u"Its layers are: Turf, Stone, Spare");
	Refuses(*this, FLibrary::ImportBakeFolder(StandIn::TempDir() / u"Nowhere", {}, {}), u"Nowhere");
	FLandforgeLandscapeOptions Bad;
	Bad.Masks = {u"wetnes"};
	Refuses(*this, FLibrary::ImportBakeFolder(Folder, Bad, {}), u"no mask wetnes");
	TestTrue(u"nothing is half made",
		ActorsOf<AActor>(World).IsEmpty() && !StandIn::Objects().ContainsByPredicate([](UObject* Each) { return Each->HasAnyFlags(RF_Standalone); }));

	for (const FName& Layer : Data->GetLayerNames())
		Options.LayerNames.Add(Layer, Layer == FName(u"Grass") ? u"Turf" : u"Stone");
	const FLandforgeEditorResult First = FLibrary::ImportBakeFolder(Folder, Options, {});
	if (!TestTrue(First.Message, First.bSucceeded))
		return false;
	TestTrue(u"layers that share a name add up", First.Landscape->StandInLayers[0].StandInWeights.Num() == 2 && BlendedWeightsSumTo255(*First.Landscape));

	Options.AssetFolder = u"/Game/Elsewhere";
	ALandscape* Second = FLibrary::ImportBakeFolder(Folder, Options, {.bOverlap = true}).Landscape;
	ULandscapeLayerInfoObject* Turf = First.Landscape->GetLandscapeInfo()->GetLayerInfoByName(u"Turf");
	TestTrue(u"the level's layer assets are reused", Second->GetLandscapeInfo()->GetLayerInfoByName(u"Turf") == Turf);
	TestTrue(u"an import can replace an earlier one", FLibrary::ImportBakeFolder(Folder, Options, {}, Second).Landscape.Get() == Second);
	Second->SetActorScale3D(Second->GetActorScale3D() * FVector(1, 1, 2));
	Refuses(*this, FLibrary::ImportBakeFolder(Folder, Options, {}, Second), u"unreal.low_m = ");
	Second->StandInLayers.RemoveAt(0);
	Refuses(*this, FLibrary::ImportBakeFolder(Folder, Options, {}, Second), u"edit layer was deleted");

	OpenLevel();
	Options.LayerAssets = {Turf};
	TestTrue(u"listed assets are reused", FLibrary::ImportBakeFolder(Folder, Options, {}).Landscape->GetLandscapeInfo()->GetLayerInfoByName(u"Turf") == Turf);
	Options.bPaintLayers = false;
	return TestTrue(u"heights alone", FLibrary::ImportBakeFolder(Folder, Options, {.bOverlap = true}).Landscape->StandInLayers[0].StandInWeights.IsEmpty());
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FErodeCase, "Landforge.Landscape.Erode", EditorCase)
bool FErodeCase::RunTest(const FString& Parameters)
{
	OpenLevel(true);
	FLandforgeLandscapeOptions Options;
	Options.ComponentsPerProxy = 1;
	ALandscape& Landscape = *FLibrary::BakeLandscape(NewPeakRecipe(), Options, {}).Landscape;
	const TArray<uint16> Before = Landscape.StandInMerged;
	Landscape.StandInInfo.StandInProxies.Last()->StandInLoaded = false;
	const FLandforgeEditorResult Result = FLibrary::ErodeLandscape(&Landscape, {}, 1.0);
	if (!TestTrue(Result.Message, Result.bSucceeded))
		return false;
	const TArray<uint16> Eroded = Landscape.StandInMerged;
	TestTrue(u"the change is on a layer of its own",
		Landscape.GetLayerIndex(u"Landforge Erosion") == 2 && Landscape.StandInLayers[0].StandInHeights == Before && Eroded != Before);
	TestEqual(u"the peak stays", LevelZ(Landscape, 95, 20), 40000.0, 8000.0);
	TestEqual(u"the sea floor stays", LevelZ(Landscape, 31, 43), -2000.0, 5.0);
	TestTrue(u"eroding again replaces it", FLibrary::ErodeLandscape(&Landscape, {}, 1.0).bSucceeded && Landscape.StandInMerged == Eroded);
	const TArray<uint16> Offsets = Landscape.StandInLayers[2].StandInHeights;
	for (const bool bShown : {false, true})
	{
		Landscape.StandInLayers[2].StandInShow(bShown, 0.5f);
		Landscape.RequestLayersContentUpdate(Update_All);
		TestTrue(u"also while it is hidden or faded",
			FLibrary::ErodeLandscape(&Landscape, {}, 1.0).bSucceeded && Landscape.StandInLayers[2].StandInHeights == Offsets);
	}
	Refuses(*this, FLibrary::ErodeLandscape(&Landscape, {}, 7.0), u"erode");
	return Refuses(*this, FLibrary::ErodeLandscape(nullptr, {}), u"No landscape");
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FErodeSizeCase, "Landforge.Landscape.ErodeOddSize", EditorCase)
bool FErodeSizeCase::RunTest(const FString& Parameters)
{
	// 37 components of 7 quads, which no layout of at most 32 matches.
	ALandscape& Landscape = *OpenLevel()->SpawnActor<ALandscape>(FVector::ZeroVector, FRotator::ZeroRotator);
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	Landscape.bCanHaveLayersContent = true;
#endif
	TMap<FGuid, TArray<uint16>> Heights;
	Heights.Add(FGuid()).Init(40000, 260 * 8);
	TMap<FGuid, TArray<FLandscapeImportLayerInfo>> Weights;
	Weights.Add(FGuid());
	Landscape.Import(
		FGuid::NewGuid(), 0, 0, 259, 7, 1, 7, Heights, nullptr, Weights, ELandscapeImportAlphamapType::Additive, TArrayView<const FLandscapeLayer>());
	// A bake that had started would end as cancelled instead.
	const TGuardValue<bool> Cancelling(FScopedSlowTask::StandInCancels, true);
	return Refuses(*this, FLibrary::ErodeLandscape(&Landscape, {}), u"cannot erode a landscape of 260 by 8 vertices");
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FRefusalsCase, "Landforge.Editor.Refusals", EditorCase)
bool FRefusalsCase::RunTest(const FString& Parameters)
{
	ULandforgeRecipe* Recipe = NewObject<ULandforgeRecipe>();
	const auto Bake = [&] { return FLibrary::BakeLandscape(Recipe, {}, {}); };
	Refuses(*this, Bake(), u"No level is open");
	UWorld* World = OpenLevel();
	Refuses(*this, FLibrary::BakeLandscape(nullptr, {}, {}), u"No recipe");
	{
		const TGuardValue<bool> Locked(World->GetCurrentLevel()->StandInLocked, true);
		Refuses(*this, Bake(), u"is locked");
	}
	{
		const TGuardValue<TObjectPtr<UWorld>> Playing(GEditor->PlayWorld, World);
		Refuses(*this, Bake(), u"being played");
	}
	{
		const TGuardValue<bool> Cancelling(FScopedSlowTask::StandInCancels, true);
		Refuses(*this, Bake(), u"cancelled");
		FString Error;
		TestTrue(u"a bake for a world asset can be cancelled too", !FLibrary::BakeWorldNow(Recipe, Error) && Error.Contains(u"cancelled"));
	}
	{
		const TGuardValue<FIntPoint> Huge(Recipe->Settings.Size, {8129, 8129});
		Refuses(*this, Bake(), u"SkipUndo");
	}
	{
		const TGuardValue<double> Negative(Recipe->Settings.ExtentKm, -1);
		Refuses(*this, Bake(), u"extent_km");
	}
	{
		const TGuardValue<FString> Missing(Recipe->Settings.Sketch.Land.File.FilePath, u"coast.png");
		Refuses(*this, Bake(), u"sketch.land: cannot read");
	}
	FLandforgeLandscapeOptions Options;
	Options.AssetFolder = u"C:/Landforge";
	Refuses(*this, FLibrary::BakeLandscape(Recipe, Options, {}), u"content folder");

	FString MapFile;
	FPackageName::DoesPackageExist(World->GetPackage()->GetName(), &MapFile);
	FFileHelper::SaveStringToFile(u"level", *MapFile);
	chmod(TCHAR_TO_UTF8(*MapFile), 0444);
	Refuses(*this, Bake(), u"read-only");
	return TestTrue(u"the level is as it was", ActorsOf<AActor>(World).IsEmpty() && GEditor->StandInUndoSteps == 0);
}

static uint32 HeaderVersionsAhead = 0;

/** Takes the place of the library's function within the plugin, so that a test can ask the real one for a newer version. */
extern "C" int32 lf_check_version(uint32 Version)
{
	return reinterpret_cast<int32 (*)(uint32)>(dlsym(RTLD_DEFAULT, "lf_check_version"))(Version + HeaderVersionsAhead);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FOlderArchiveCase, "Landforge.Editor.OlderArchive", EditorCase)
bool FOlderArchiveCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel();
	const TGuardValue<uint32> Ahead(HeaderVersionsAhead, 1);
	AddExpectedError(u"Landforge cannot run");
	StandIn::FindModule(u"Landforge")->StartupModule();
	return Refuses(*this, FLibrary::BakeLandscape(NewPeakRecipe(), {}, {}), u"rebuild the library") && ActorsOf<AActor>(World).IsEmpty();
}

#include "EditorCases.h"

#include "LandforgeBakeCommandlet.h"
#include "Misc/FileHelper.h"
#include "Misc/PackageName.h"

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FCommandletCase, "Landforge.Editor.Commandlet", EditorCase)
bool FCommandletCase::RunTest(const FString& Parameters)
{
	UWorld* World = OpenLevel();
	NewPeakRecipe();
	FString MapFile;
	FPackageName::DoesPackageExist(u"/Game/World", &MapFile);
	FFileHelper::SaveStringToFile(u"level", *MapFile);
	UCommandlet* Commandlet = NewObject<ULandforgeBakeCommandlet>();
	for (const TCHAR* Words : {u"Usage", u"/Game/Other cannot be loaded", u"no recipe asset /Game/Nothing"})
		AddExpectedError(Words);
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
	for (const TCHAR* Name : {u"Maps/Rock_x0_y0.r16", u"Maps/Rock_x1_y0.r16", u"Maps/Rock_x0_y0.json", u"Maps/Rock_x0_y0.wld", u"Maps/Other.r16"})
		FFileHelper::SaveStringToFile(u"data", *(StandIn::TempDir() / Name));
	Recipe->Settings.Sketch.Hardness.File.FilePath = u"Maps/Rock_x0_y0.r16";
	Recipe->PreSave({true});
	Recipe->Settings.Heightmap.File.Texture = nullptr;
	std::remove(TCHAR_TO_UTF8(*(StandIn::TempDir() / u"Maps/Rock_x1_y0.r16")));
	const FLandforgeBakeRequest Request = Recipe->ToBakeRequest();
	TestTrue(u"tiles and sidecars", Request.Inputs.Num() == 4 && Request.Inputs.Contains(u"Maps/Rock_x1_y0.r16"));
	TestEqual(u"a texture's pixels", Request.Images[u"heightmap.file"].Pixels.Num(), 4 * MapWidth * MapHeight);
	Recipe->PreSave({false});
	return TestTrue(u"an ordinary save holds no copy", Recipe->ToBakeRequest().Images.IsEmpty());
}

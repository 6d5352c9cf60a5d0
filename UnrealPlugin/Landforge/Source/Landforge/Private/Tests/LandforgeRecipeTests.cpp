// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "CoreMinimal.h"
#include "LandforgeCalls.h"
#include "LandforgeRecipe.h"
#include "Misc/AutomationTest.h"
#include "UObject/Package.h"

#if WITH_DEV_AUTOMATION_TESTS

namespace Landforge
{
/** As the library writes it, with every key. */
static FString RecipeInFull(const FString& Toml)
{
	FLandforgeBakeRequest Request;
	Request.RecipeToml = Toml;
	FRecipeHandle Recipe;
	FString Error;
	return MakeRecipe(Request, Recipe, Error) ? ToToml(Recipe.Get()) : Error;
}
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FLandforgeRecipeKeepsEveryKeyTest, "Landforge.Recipe.KeepsEveryKey", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)
bool FLandforgeRecipeKeepsEveryKeyTest::RunTest(const FString& Parameters)
{
	ULandforgeRecipe* Recipe = NewObject<ULandforgeRecipe>();
	// Unreal saves only what differs from the defaults, so these are what an asset from 0.1.0 opens with.
	TestTrue(TEXT("an asset that stores no setting is a recipe of the first generator"),
		Landforge::RecipeInFull(Recipe->ToToml()).Contains(TEXT("generator = 1\n")));

	TArray<FString> Texts;
	for (const FString& Name : ULandforgeRecipe::GetPresetNames())
	{
		Texts.Add(FString::Printf(TEXT("preset = \"%s\""), *Name));
	}
	Texts.Add(TEXT("generator = 7"));
	Texts.Add(TEXT("heightmap = {file = 'maps\\new \"\u00e9\".png', encoding = \"terrain-rgb\"}"));
	Texts.Add(TEXT("seed = 9223372036854775807\nsize = \"253x127\"\nextent_km = 0.30000000000000004\n[[sketch.ranges]]\npoints_m = [[1, 2.5], [-3e-7, 4]]"));
	for (const FString& Text : Texts)
	{
		const FLandforgeOutcome Read = Recipe->FromToml(Text);
		TestTrue(Text + Read.Error, Read.bSucceeded);
		TestEqual(Text, Landforge::RecipeInFull(Recipe->ToToml()), Landforge::RecipeInFull(Text));
	}

	const FLandforgeOutcome Misspelt = Recipe->FromToml(TEXT("sead = 3"));
	TestFalse(TEXT("a misspelt key is refused"), Misspelt.bSucceeded);
	TestTrue(TEXT("and named"), Misspelt.Error.Contains(TEXT("sead")));
	TestTrue(TEXT("a preset applies"), Recipe->ApplyPreset(TEXT("Alpine")).bSucceeded);
	TestTrue(TEXT("and keeps the seed"), Recipe->Settings.Seed == MAX_int64);
	return true;
}

#endif

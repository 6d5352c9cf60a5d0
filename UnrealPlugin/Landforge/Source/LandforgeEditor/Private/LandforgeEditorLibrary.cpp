// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeEditorLibrary.h"

#include "LandforgeEditorAccess.h"
#include "LandforgeLevel.h"
#include "LandforgeOperation.h"
#include "LandforgeRecipe.h"
#include "LandforgeWorld.h"
#include "Landscape.h"

namespace Landforge
{
static bool MakeScriptRequest(const ULandforgeRecipe* Recipe, FLandforgeBakeRequest& Out, FString& OutError)
{
	if (!Recipe)
	{
		OutError = TEXT("No recipe was given.");
	}
	return Recipe && ULandforgeRecipe::MakeBakeRequest(Recipe->Settings, Out, OutError);
}
}

FLandforgeEditorResult ULandforgeEditorLibrary::BakeLandscape(
	ULandforgeRecipe* Recipe, FLandforgeLandscapeOptions Options, FLandforgeConsent Consent, ALandscape* Landscape)
{
	FLandforgeOperation Operation(Landscape, Consent, false);
	Operation.StartBake(Recipe, Options);
	Operation.Wait();
	return Operation.GetResult();
}

FLandforgeEditorResult ULandforgeEditorLibrary::ImportBakeFolder(
	const FString& Folder, FLandforgeLandscapeOptions Options, FLandforgeConsent Consent, ALandscape* Landscape)
{
	FLandforgeOperation Operation(Landscape, Consent, false);
	Operation.StartImport(Folder, Options);
	return Operation.GetResult();
}

FLandforgeEditorResult ULandforgeEditorLibrary::ErodeLandscape(ALandscape* Landscape, FLandforgeConsent Consent, double Strength, double SeaLevelCm)
{
	FLandforgeOperation Operation(Landscape, Consent, false);
	Operation.StartErosion(Strength, SeaLevelCm);
	Operation.Wait();
	return Operation.GetResult();
}

FLandforgeEditorResult ULandforgeEditorLibrary::InspectHeightmap(ULandforgeRecipe* Recipe)
{
	FLandforgeEditorResult Result;
	FLandforgeBakeRequest Request;
	FLandforgeHeightmapReport Report;
	Result.bSucceeded = Landforge::MakeScriptRequest(Recipe, Request, Result.Message) && Landforge::InspectHeightmap(Request, Report, Result.Message);
	if (Result.bSucceeded)
	{
		Result.Message = Report.Text;
	}
	return Result;
}

ULandforgeWorld* ULandforgeEditorLibrary::BakeWorldNow(ULandforgeRecipe* Recipe, FString& Error)
{
	FLandforgeBakeRequest Request;
	if (!Landforge::MakeScriptRequest(Recipe, Request, Error))
	{
		return nullptr;
	}
	const TSharedRef<FLandforgeBake> Bake = FLandforgeBake::Start(Request);
	Bake->Wait();
	Error = Bake->GetError();
	return ULandforgeWorld::Create(Bake->GetResult());
}

ALandscape* ULandforgeEditorLibrary::FindLandscape(ULandforgeRecipe* Recipe)
{
	return Landforge::FindLandscape(Landforge::GetEditedWorld(), Recipe);
}

FLandforgeLandscapeOptions ULandforgeEditorLibrary::GetLastOptions(ALandscape* Landscape)
{
	const ULandforgeBakeRecord* Record = ULandforgeBakeRecord::Of(Landscape);
	return Record ? Record->Options : FLandforgeLandscapeOptions();
}

TArray<ALandforgeFeature*> ULandforgeEditorLibrary::GetFeatures(ALandscape* Landscape)
{
	return Landscape ? Landforge::FindFeatures(*Landscape) : TArray<ALandforgeFeature*>();
}

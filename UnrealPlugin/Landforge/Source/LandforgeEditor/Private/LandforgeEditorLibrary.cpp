// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeEditorLibrary.h"

#include "LandforgeEditorAccess.h"
#include "LandforgeLevel.h"
#include "LandforgeRecipe.h"
#include "LandforgeWorld.h"
#include "Landscape.h"
#include "Operations/LandforgeErosion.h"
#include "Operations/LandforgePlacement.h"
#include "Operations/LandforgePlayerStart.h"
#include "Operations/LandforgeWindows.h"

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

/** A bake that leaves the level alone. */
class FWorldOnlyBake : public FLandforgeOperation
{
public:
	explicit FWorldOnlyBake(const ULandforgeRecipe* Recipe) : FLandforgeOperation(nullptr, FLandforgeConsent(), false)
	{
		FLandforgeBakeRequest Request;
		if (MakeScriptRequest(Recipe, Request, Message))
		{
			Bake = FLandforgeBake::Start(Request);
		}
	}

	FLandforgeWorldPtr Baked;

private:
	virtual bool Finish(const FLandforgeWorldPtr& Data) override
	{
		Baked = Data;
		return true;
	}
};
}

FLandforgeEditorResult ULandforgeEditorLibrary::BakeLandscape(
	ULandforgeRecipe* Recipe, FLandforgeLandscapeOptions Options, FLandforgeConsent Consent, ALandscape* Landscape)
{
	FLandforgePlacement Operation(Landscape, Options, Consent, false);
	Operation.StartBake(Recipe);
	Operation.Wait();
	return Operation.GetResult();
}

FLandforgeEditorResult ULandforgeEditorLibrary::BakeWindow(
	ULandforgeRecipe* Recipe, FVector2D CornerM, FLandforgeLandscapeOptions Options, FLandforgeConsent Consent)
{
	FLandforgePlacement Operation(nullptr, Options, Consent, false);
	Operation.StartBake(Recipe, nullptr, CornerM);
	Operation.Wait();
	return Operation.GetResult();
}

FLandforgeEditorResult ULandforgeEditorLibrary::BakeRegions(ULandforgeRecipe* Recipe, FLandforgeLandscapeOptions Options, FLandforgeConsent Consent)
{
	FLandforgeEditorResult Result;
	if (Recipe && !Landforge::CheckRegions(Recipe->Settings, Result.Message))
	{
		return Result;
	}
	TArray<FString> Warnings;
	int32 Count = 0;
	for (TOptional<FVector2D> CornerM = FVector2D::ZeroVector; CornerM.IsSet(); CornerM = Landforge::FindNextRegionM(*Result.Landscape))
	{
		Result = BakeWindow(Recipe, CornerM.GetValue(), Options, Consent);
		if (!Result.bSucceeded)
		{
			Result.Message += FString::Printf(TEXT(" %d regions were baked before that."), Count);
			return Result;
		}
		++Count;
		for (const FString& Warning : Result.Warnings)
		{
			Warnings.AddUnique(Warning);
		}
		// The first region makes an asset of a recipe that was none.
		Recipe = ULandforgeBakeRecord::Of(Result.Landscape)->Recipe;
	}
	Result.Message = FString::Printf(TEXT("%d regions were baked."), Count);
	Result.Warnings = Warnings;
	return Result;
}

FLandforgeEditorResult ULandforgeEditorLibrary::ImportBakeFolder(
	const FString& Folder, FLandforgeLandscapeOptions Options, FLandforgeConsent Consent, ALandscape* Landscape)
{
	FLandforgePlacement Operation(Landscape, Options, Consent, false);
	Operation.StartImport(Folder);
	return Operation.GetResult();
}

FLandforgeEditorResult ULandforgeEditorLibrary::ErodeLandscape(ALandscape* Landscape, FLandforgeConsent Consent, double Strength, double SeaLevelCm)
{
	FLandforgeErosion Operation(Landscape, Consent, false);
	Operation.Start(Strength, SeaLevelCm);
	Operation.Wait();
	return Operation.GetResult();
}

FLandforgeEditorResult ULandforgeEditorLibrary::PlacePlayerStart(ALandscape* Landscape)
{
	FLandforgePlayerStart Operation(Landscape, FLandforgeConsent(), false);
	Operation.Start();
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
	Landforge::FWorldOnlyBake Operation(Recipe);
	Operation.Wait();
	Error = Operation.GetResult().Message;
	return ULandforgeWorld::Create(Operation.Baked);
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

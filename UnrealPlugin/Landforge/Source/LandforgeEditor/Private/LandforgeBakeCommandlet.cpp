// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeBakeCommandlet.h"

#include "Engine/World.h"
#include "EngineUtils.h"
#include "FileHelpers.h"
#include "LandforgeEditorLibrary.h"
#include "LandforgeLevel.h"
#include "LandforgeModule.h"
#include "LandforgeRecipe.h"
#include "Landscape.h"
#include "Misc/PackageName.h"
#include "Misc/Parse.h"
#include "Writers/LandforgeEditLayers.h"

namespace Landforge
{
static int32 EndCommandlet(int32 Status, const FString& Reason)
{
	UE_LOG(LogLandforge, Error, TEXT("%s"), *Reason);
	return Status;
}

static bool IsNumber(const FString& Text)
{
	return !Text.IsEmpty() && Text.IsNumeric();
}

/** A new window takes the options of the recipe's other landscapes, and so their origin. */
static ALandscape* FindAnyLandscapeOf(UWorld& World, const ULandforgeRecipe* Recipe)
{
	for (TActorIterator<ALandscape> It(&World); It; ++It)
	{
		const ULandforgeBakeRecord* Record = ULandforgeBakeRecord::Of(*It);
		if (Recipe && Record && Record->Recipe.Get() == Recipe)
		{
			return *It;
		}
	}
	return nullptr;
}

/** The landscapes that Landforge made, or with a label those that have it. */
static TArray<ALandscape*> FindBakedLandscapes(UWorld& World, const FString& Label)
{
	TArray<ALandscape*> Found;
	for (TActorIterator<ALandscape> It(&World); It; ++It)
	{
		if (ULandforgeBakeRecord::Of(*It) && (Label.IsEmpty() || It->GetActorLabel() == Label))
		{
			Found.Add(*It);
		}
	}
	return Found;
}
}

ULandforgeBakeCommandlet::ULandforgeBakeCommandlet()
{
	// Otherwise an error that anything else has logged turns a 0 into a 1.
	UseCommandletResultAsExitCode = true;
	LogToConsole = true;
}

int32 ULandforgeBakeCommandlet::Main(const FString& Params)
{
	using namespace Landforge;

	FString Map;
	FString RecipeName;
	FString Folder;
	FString Label;
	FParse::Value(*Params, TEXT("-Map="), Map);
	FParse::Value(*Params, TEXT("-Recipe="), RecipeName);
	FParse::Value(*Params, TEXT("-Folder="), Folder);
	FParse::Value(*Params, TEXT("-Landscape="), Label);
	FString WindowX;
	FString WindowY;
	FParse::Value(*Params, TEXT("-WindowX="), WindowX);
	FParse::Value(*Params, TEXT("-WindowY="), WindowY);
	const bool bWindow = !WindowX.IsEmpty() || !WindowY.IsEmpty();
	const bool bRegions = FParse::Param(*Params, TEXT("Regions"));
	const int32 Choices = (bWindow ? 1 : 0) + (bRegions ? 1 : 0) + (Folder.IsEmpty() && Label.IsEmpty() ? 0 : 1);
	if (Map.IsEmpty() || RecipeName.IsEmpty() == Folder.IsEmpty() || Choices > 1 || (bWindow && !(IsNumber(WindowX) && IsNumber(WindowY))))
	{
		return EndCommandlet(2,
			TEXT(
				"Usage: -run=LandforgeBake -AllowCommandletRendering -Map=/Game/Maps/World (-Recipe=/Game/Landforge/Recipe | -Folder=BAKE_FOLDER) [-Landscape=LABEL] [-Regions | -WindowX=METRES -WindowY=METRES] [-Nanite] [-ChangeHeightRange] [-Replace] [-KeepLand] [-Overlap] [-SkipMissingParts]"));
	}
	FString MapFile;
	UWorld* World = FPackageName::DoesPackageExist(Map, &MapFile) ? UEditorLoadingAndSavingUtils::LoadMap(MapFile) : nullptr;
	if (!World)
	{
		return EndCommandlet(2, FString::Printf(TEXT("The level %s cannot be loaded."), *Map));
	}
	ULandforgeRecipe* Recipe = RecipeName.IsEmpty() ? nullptr : LoadObject<ULandforgeRecipe>(nullptr, *RecipeName);
	if (!Recipe && Folder.IsEmpty())
	{
		return EndCommandlet(2, FString::Printf(TEXT("There is no recipe asset %s."), *RecipeName));
	}

	const FVector2D CornerM(FCString::Atod(*WindowX), FCString::Atod(*WindowY));
	ALandscape* Landscape = FindLandscape(World, Recipe, bWindow ? TOptional<FVector2D>(CornerM) : TOptional<FVector2D>());
	if (!Recipe || !Label.IsEmpty())
	{
		const TArray<ALandscape*> Candidates = FindBakedLandscapes(*World, Label);
		if (Candidates.Num() > 1 || (Candidates.IsEmpty() && !Label.IsEmpty()))
		{
			return EndCommandlet(2, FString::Printf(TEXT("%d Landforge landscapes match. Name one by its label with -Landscape."), Candidates.Num()));
		}
		Landscape = Candidates.IsEmpty() ? nullptr : Candidates[0];
	}

	FLandforgeConsent Consent;
	Consent.bSkipUndo = true;
	Consent.bChangeHeightRange = FParse::Param(*Params, TEXT("ChangeHeightRange"));
	Consent.bReplace = FParse::Param(*Params, TEXT("Replace"));
	Consent.bKeepLand = FParse::Param(*Params, TEXT("KeepLand"));
	Consent.bOverlap = FParse::Param(*Params, TEXT("Overlap"));
	Consent.bSkipMissingParts = FParse::Param(*Params, TEXT("SkipMissingParts"));
	FLandforgeLandscapeOptions Options = ULandforgeEditorLibrary::GetLastOptions(Landscape ? Landscape : FindAnyLandscapeOf(*World, Recipe));
	Options.bNanite = Options.bNanite || FParse::Param(*Params, TEXT("Nanite"));
	FLandforgeEditorResult Result;
	if (!Recipe)
	{
		Result = ULandforgeEditorLibrary::ImportBakeFolder(Folder, Options, Consent, Landscape);
	}
	else if (bRegions)
	{
		Result = ULandforgeEditorLibrary::BakeRegions(Recipe, Options, Consent);
	}
	else if (bWindow)
	{
		Result = ULandforgeEditorLibrary::BakeWindow(Recipe, CornerM, Options, Consent);
	}
	else
	{
		Result = ULandforgeEditorLibrary::BakeLandscape(Recipe, Options, Consent, Landscape);
	}
	if (!Result.bSucceeded)
	{
		return EndCommandlet(1, Result.Message);
	}
	for (const FString& Warning : Result.Warnings)
	{
		UE_LOG(LogLandforge, Warning, TEXT("%s"), *Warning);
	}

	// No frame will come to finish a merge that the bake left unfinished.
	for (ALandscape* Baked : FindBakedLandscapes(*World, FString()))
	{
		const bool bChanged = Baked == Result.Landscape.Get() || (bRegions && ULandforgeBakeRecord::Of(Baked)->Recipe.Get() == Recipe);
		if (bChanged && !MergeEditLayers(*Baked))
		{
			return EndCommandlet(1, TEXT("Unreal did not finish merging the landscape's edit layers, so nothing was saved."));
		}
	}
	if (!UEditorLoadingAndSavingUtils::SaveDirtyPackages(true, true))
	{
		return EndCommandlet(1, TEXT("Not every changed file could be saved. Check them out, or make them writable."));
	}
	UE_LOG(LogLandforge, Display, TEXT("%s"), *Result.Message);
	return 0;
}

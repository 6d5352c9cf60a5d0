// Copyright the Landforge authors. MIT OR Apache-2.0.

// How an operation ends: the questions that it must ask, and its one change to the level.

#include "LandforgeOperation.h"

#include "Editor.h"
#include "Engine/World.h"
#include "LandforgeAssets.h"
#include "LandforgeEditorAccess.h"
#include "LandforgeEngineVersions.h"
#include "LandforgeFeatureWriter.h"
#include "LandforgeLandscapeWriter.h"
#include "LandforgeLevel.h"
#include "LandforgePaintPlan.h"
#include "LandforgeRecipe.h"
#include "Materials/MaterialInterface.h"
#include "Misc/MessageDialog.h"
#include "ScopedTransaction.h"
#include "UObject/Package.h"

#define LOCTEXT_NAMESPACE "LandforgeOperation"

namespace Landforge
{
/** Undo keeps a copy of every height and weight texture, which beyond this runs to gigabytes. */
static bool CanUndoSize(FIntPoint Size)
{
	return static_cast<int64>(Size.X) * Size.Y <= 4033 * 4033;
}

/** One undo step, or for a landscape that is too large, an end to the undo history that it would make wrong. */
class FLandscapeUndoStep
{
public:
	FLandscapeUndoStep(const FText& Name, FIntPoint Size)
	{
		if (CanUndoSize(Size))
		{
			Transaction = MakeUnique<FScopedTransaction>(Name);
		}
		else
		{
			GEditor->ResetTransaction(Name);
		}
	}

private:
	TUniquePtr<FScopedTransaction> Transaction;
};
}

bool FLandforgeOperation::Permits(bool& bGiven, const FString& Question, const TCHAR* HowToGive)
{
	bGiven = bGiven || (bMayAsk && FMessageDialog::Open(EAppMsgType::YesNo, FText::FromString(Question + TEXT("\n\nGo on?"))) == EAppReturnType::Yes);
	return bGiven || Fail(Question + (bMayAsk ? FString(TEXT(" Nothing was changed.")) : FString::Printf(TEXT(" To allow it, consent to %s."), HowToGive)));
}

bool FLandforgeOperation::PermitsNewRange(const FString& Reason)
{
	return Permits(Consent.bChangeHeightRange, Reason + TEXT(" A new range changes the Z scale, which stretches what was sculpted on the other edit layers."),
		TEXT("ChangeHeightRange"));
}

bool FLandforgeOperation::PermitsSize(FIntPoint Size)
{
	return Landforge::CanUndoSize(Size) ||
		Permits(Consent.bSkipUndo,
			FString::Printf(TEXT("A landscape of %d by %d vertices is too large to be undone, and writing it clears the undo history."), Size.X, Size.Y),
			TEXT("SkipUndo"));
}

bool FLandforgeOperation::Place(const FLandforgeWorldData& Data)
{
	using namespace Landforge;

	const FLandforgeLandscapeOptions& Options = Pending->Options;
	const FLandforgeLandscapeView View = ViewAsLandscape(Data);
	const FIntPoint Size = Data.GetSize();
	bool bNewRange = false;
	if (const ULandforgeBakeRecord* Earlier = ULandforgeBakeRecord::Of(Target.Get()))
	{
		const FVector Scale = Target->GetActorScale3D();
		if (Size != Earlier->Size || !IsSameMeasure(Scale.X, View.Scale.X) || !IsSameMeasure(Scale.Y, View.Scale.Y))
		{
			return Fail(FString::Printf(
				TEXT(
					"The world has %d by %d vertices %.2f cm apart, but the landscape has %d by %d with a scale of %.2f by %.2f. Make them agree, or make a new landscape."),
				Size.X, Size.Y, View.Scale.X, Earlier->Size.X, Earlier->Size.Y, Scale.X, Scale.Y));
		}
		bNewRange = !IsSameMeasure(Scale.Z, View.Scale.Z) || !IsSameMeasure(Earlier->AboveSeaCm, View.Location.Z);
		double LowM = 0.0;
		double HighM = 0.0;
		if (bNewRange &&
			!(GetHeightRange(Earlier->AboveSeaCm, Scale.Z, LowM, HighM, Message) &&
				PermitsNewRange(FString::Printf(
					TEXT("The world has another height range than the landscape, whose own is unreal.low_m = %.17g and unreal.high_m = %.17g."), LowM, HighM))))
		{
			return false;
		}
	}
	FLandforgePaintPlan Paint;
	if (!Paint.Make(Data, View, Target.Get(), Options, Message) || !PermitsSize(Size))
	{
		return false;
	}

	TArray<FLandforgeFeatureShape> Shapes;
	if (Options.bPlaceWater)
	{
		ListWater(Data, Shapes);
	}
	UMaterialInterface* WaterMaterial = Options.WaterMaterial || Shapes.IsEmpty() ? Options.WaterMaterial.Get() : GetSimpleWaterMaterial(Options.AssetFolder);
	if (Options.bPlaceSettlementsAndRoads)
	{
		ListPlaces(Data, Shapes);
	}
	Paint.GetAssets(*EditedWorld.Get(), Target.Get(), Options);

	// A level cannot be saved with a reference to a recipe that is no asset.
	ULandforgeRecipe* Recipe = Pending->Recipe;
	if (Recipe && Recipe->GetPackage() == GetTransientPackage())
	{
		Recipe = CopyToRecipeAsset(Options.AssetFolder, *Recipe);
	}

	const FLandscapeUndoStep Undo(LOCTEXT("Bake", "Landforge Bake"), Size);
	if (bHasTarget)
	{
		RewriteLandscape(*Target.Get(), View, Paint, bNewRange);
	}
	else
	{
		Target = CreateLandscape(*EditedWorld.Get(), Size, View, Paint, Options);
	}
	ULandforgeBakeRecord* Record = ULandforgeBakeRecord::Of(Target.Get());
	if (!Record)
	{
		return Fail(TEXT("Unreal could not create the landscape. Its reason is in the Output Log."));
	}
	Record->Recipe = Recipe;
	Record->Options = Options;
	Record->Hash = Data.GetHash();
	Warnings.Append(Data.GetWarnings());
	Warnings.Append(Paint.Warnings);
	PlaceFeatures(*Target.Get(), Data, Shapes, WaterMaterial, Warnings);
	OnLandscapePlaced().Broadcast(Target.Get());
	Message = FString::Printf(
		TEXT("%s has %d by %d vertices and %d feature actors. Its hash is %s."), *Target->GetActorLabel(), Size.X, Size.Y, Shapes.Num(), *Data.GetHash());
	return true;
}

bool FLandforgeOperation::WriteErosion(const FLandforgeWorldData& Data)
{
	using namespace Landforge;

	FIntRect Extent;
	const FIntPoint Size = Data.GetSize();
	if (!GetWholeExtent(*Target.Get(), Extent) || Size != FIntPoint(Extent.Width() + 1, Extent.Height() + 1) || Size.X * Size.Y != Uneroded.Num())
	{
		return Fail(FString::Printf(TEXT("Landforge cannot erode a landscape of %d by %d vertices. The nearest size that it can is %d by %d."),
			Extent.Width() + 1, Extent.Height() + 1, Size.X, Size.Y));
	}
	const FLandscapeUndoStep Undo(LOCTEXT("Erode", "Landforge Erosion"), Size);
	if (!WriteHeightChange(*Target.Get(), Extent, FName(ErosionLayerName), Uneroded, ViewAsLandscape(Data).Heights))
	{
		return Fail(TEXT("The landscape has no room for another edit layer. Delete one, or raise the limit under Project Settings, Landscape."));
	}
	Message = FString::Printf(TEXT("%s was eroded onto its edit layer %s."), *Target->GetActorLabel(), ErosionLayerName);
	return true;
}

#undef LOCTEXT_NAMESPACE

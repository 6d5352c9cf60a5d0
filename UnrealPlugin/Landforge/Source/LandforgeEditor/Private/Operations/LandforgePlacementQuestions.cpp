// Copyright the Landforge authors. MIT OR Apache-2.0.

// The part of FLandforgePlacement that asks before anything of the user's is lost.

#include "EngineUtils.h"
#include "LandforgeLevel.h"
#include "LandforgeModule.h"
#include "Landscape.h"
#include "Operations/LandforgePlacement.h"
#include "Writers/LandforgeEditLayers.h"

bool FLandforgePlacement::PermitsMissingParts()
{
	// Under World Partition all that exists has been loaded.
	const int32 Missing = Landforge::CountMissingComponents(*Target.Get(), ULandforgeBakeRecord::Of(Target.Get())->GetExtent());
	if (Missing == 0 || EditedWorld->GetWorldPartition())
	{
		return true;
	}
	const FString Question =
		FString::Printf(TEXT("%d components of the landscape are missing. If they are in a level that is not loaded, they will keep the old land."), Missing);
	return Permits(Consent.bSkipMissingParts, Question, TEXT("SkipMissingParts"));
}

bool FLandforgePlacement::PermitsOverwrite(int32 Generator)
{
	const ULandforgeBakeRecord& Record = *ULandforgeBakeRecord::Of(Target.Get());
	const uint32 Checksum = Landforge::ComputeLayerChecksum(*Target.Get(), Record.GetExtent(), Record.EditLayer, Record.PaintedLayers);
	const bool bOtherGenerator = Record.Generator != Generator;
	if (Checksum == AcceptedChecksum || (Checksum == Record.EditLayerChecksum && !bOtherGenerator))
	{
		return true;
	}
	FString Question;
	if (bOtherGenerator)
	{
		Question =
			FString::Printf(TEXT("%s was baked by generator %d. Generator %d makes other land from the same recipe, and cannot make the old land again. "),
				*Target->GetActorLabel(), Record.Generator, Generator);
	}
	if (Checksum != Record.EditLayerChecksum)
	{
		Question += Record.EditLayerChecksum == 0 ? TEXT("A bake erases any strokes on the edit layer Landforge.")
												  : TEXT("The edit layer Landforge has been changed by hand, and a bake erases those changes.");
	}
	Question = Question.TrimStartAndEnd();

	// Land can be kept only before the bake, and only by a recipe.
	const bool bCanKeep = bOtherGenerator && Pending->Recipe && Request.RecipeToml.IsEmpty();
	bool bKeeps = bCanKeep && Consent.bKeepLand;
	bool bReplaces = Consent.bReplace;
	if (bCanKeep && bMayAsk && !bKeeps && !bReplaces)
	{
		const TOptional<bool> Choice = Choose(
			Question, TEXT("keep the land, as the recipe's heightmap. Its paint, water and places are made anew."), TEXT("replace it with the new land."));
		if (!Choice.IsSet())
		{
			return false;
		}
		bKeeps = Choice.GetValue();
		bReplaces = !bKeeps;
	}
	AcceptedChecksum = Checksum;
	return bKeeps ? KeptLand.Read(*Target.Get(), Message) : Permits(bReplaces, Question, bCanKeep ? TEXT("KeepLand or Replace") : TEXT("Replace"));
}

bool FLandforgePlacement::FindRoom(const FVector2D& AtM, const FVector& Span)
{
	FVector& Origin = Pending->Options.Origin;
	const FVector Offset = FVector(AtM, 0.0) * Landforge::CmPerM;
	ALandscape* Other = Consent.bOverlap ? nullptr : Landforge::FindLandscapeOver(*EditedWorld.Get(), FBox(Origin + Offset, Origin + Offset + Span));
	if (!Other)
	{
		return true;
	}
	const FString Question = FString::Printf(TEXT("The new landscape would overlap %s."), *Other->GetActorLabel());
	if (!bMayAsk)
	{
		return Fail(Question + TEXT(" Name the landscape to bake into, give another Origin, or consent to Overlap."));
	}
	const bool bOurs = ULandforgeBakeRecord::Of(Other) != nullptr;
	const TCHAR* Instead = bOurs ? TEXT("bake into that one instead, which keeps its place, its size and its sculpting.") : TEXT("let the two overlap.");
	const TOptional<bool> Beside = Choose(Question, TEXT("put it to the east of the level's landscapes."), Instead);
	if (!Beside.IsSet())
	{
		return false;
	}
	if (Beside.GetValue())
	{
		for (TActorIterator<ALandscape> It(EditedWorld.Get()); It; ++It)
		{
			Origin.X = It->GetLandscapeInfo() ? FMath::Max(Origin.X, It->GetCompleteBounds().Max.X - Offset.X) : Origin.X;
		}
	}
	else if (bOurs)
	{
		Target = Other;
		bHasTarget = true;
	}
	else
	{
		Consent.bOverlap = true;
	}
	return true;
}

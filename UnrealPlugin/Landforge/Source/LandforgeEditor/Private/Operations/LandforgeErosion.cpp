// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Operations/LandforgeErosion.h"

#include "LandforgeEditorAccess.h"
#include "LandforgeModule.h"
#include "LandforgeRecipe.h"
#include "Landscape.h"
#include "Operations/LandforgeUndoStep.h"
#include "Writers/LandforgeEditLayers.h"

#define LOCTEXT_NAMESPACE "LandforgeErosion"

void FLandforgeErosion::Start(double Strength, double SeaLevelCm)
{
	using namespace Landforge;

	if (!bHasTarget)
	{
		Fail(TEXT("No landscape was given."));
		return;
	}
	if (!PrepareLevel())
	{
		return;
	}
	FIntRect Extent;
	const FVector Scale = Target->GetActorScale3D();
	if (!GetWholeExtent(*Target.Get(), Extent) || !IsSameMeasure(Scale.X, Scale.Y))
	{
		Fail(TEXT("Only a whole rectangle of components, with the same X and Y scale, can be eroded."));
		return;
	}
	FLandforgeRecipeSettings Settings;
	Settings.Size = FIntPoint(Extent.Width() + 1, Extent.Height() + 1);
	FIntPoint Nearest;
	if (!GetNearestSize(Settings.Size, Nearest, Message))
	{
		return;
	}
	if (Nearest != Settings.Size)
	{
		Fail(FString::Printf(TEXT("Landforge cannot erode a landscape of %d by %d vertices. The nearest size that it can is %d by %d."), Settings.Size.X,
			Settings.Size.Y, Nearest.X, Nearest.Y));
		return;
	}
	Settings.Atlas.bEnabled = false;
	Settings.Heightmap.CellM = Scale.X / CmPerM;
	Settings.Heightmap.bRepair = false;
	Settings.Heightmap.Erode = Strength;
	if (!PermitsSize(Settings.Size) ||
		!GetHeightRange(Target->GetActorLocation().Z - SeaLevelCm, Scale.Z, Settings.Heightmap.LowM, Settings.Heightmap.HighM, Message))
	{
		return;
	}
	Settings.Unreal.LowM = Settings.Heightmap.LowM;
	Settings.Unreal.HighM = Settings.Heightmap.HighM;
	if (!MergeEditLayers(*Target.Get()))
	{
		Fail(TEXT("Unreal did not finish merging the landscape's edit layers. Try again once it has compiled its shaders."));
		return;
	}
	FLandforgeBakeRequest Request;
	if (ULandforgeRecipe::MakeBakeRequest(Settings, Request, Message))
	{
		Uneroded = ReadHeightsWithout(*Target.Get(), Extent, FName(ErosionLayerName));
		Request.Images.Add(TEXT("heightmap.file"), MakeHeightImage(Uneroded, Settings.Size.X));
		Bake = FLandforgeBake::Start(Request);
	}
}

bool FLandforgeErosion::Finish(const FLandforgeWorldPtr& Data)
{
	using namespace Landforge;

	if (!PrepareLevel())
	{
		return false;
	}
	FIntRect Extent;
	const FIntPoint Size = Data->GetSize();
	if (!GetWholeExtent(*Target.Get(), Extent) || Size != FIntPoint(Extent.Width() + 1, Extent.Height() + 1) || Size.X * Size.Y != Uneroded.Num())
	{
		return Fail(TEXT("The landscape changed its size while it was being eroded. Erode it again."));
	}
	const FLandforgeUndoStep Undo(LOCTEXT("Erode", "Landforge Erosion"), Size);
	if (!WriteHeightChange(*Target.Get(), Extent, FName(ErosionLayerName), Uneroded, ViewAsLandscape(*Data).Heights))
	{
		return Fail(TEXT("The landscape has no room for another edit layer. Delete one, or raise the limit under Project Settings, Landscape."));
	}
	Message = FString::Printf(TEXT("%s was eroded onto its edit layer %s."), *Target->GetActorLabel(), ErosionLayerName);
	return true;
}

#undef LOCTEXT_NAMESPACE

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Operations/LandforgeWindows.h"

#include "LandforgeBakeRecord.h"
#include "LandforgeEditorAccess.h"
#include "LandforgeModule.h"
#include "LandforgeRecipe.h"
#include "Landscape.h"

namespace Landforge
{
/** Each region stays loaded, so together they may have what the largest single landscape has. */
static constexpr double MaxLoadedCells = 16320.0 * 16320.0;

bool IsWindow(const FLandforgeRecipeSettings& Settings)
{
	return Settings.CellM > 0.0;
}

bool HasHeightmap(const FLandforgeRecipeSettings& Settings)
{
	return Settings.Heightmap.File.GetTexture() || !Settings.Heightmap.File.File.FilePath.IsEmpty();
}

TOptional<FVector2D> GetWindowCornerM(const FLandforgeRecipeSettings& Settings)
{
	return IsWindow(Settings) && Settings.bUseWindowM ? TOptional<FVector2D>(Settings.WindowM) : TOptional<FVector2D>();
}

void SetWindowCornerM(FLandforgeRecipeSettings& Settings, const TOptional<FVector2D>& CornerM)
{
	Settings.bUseWindowM = CornerM.IsSet();
	Settings.WindowM = CornerM.IsSet() ? CornerM.GetValue() : FVector2D::ZeroVector;
}

FVector2D GetWindowExtentM(const FLandforgeRecipeSettings& Settings)
{
	// A bake reports a size that cannot be rounded.
	FIntPoint Size = Settings.Size;
	FString Ignored;
	GetNearestSize(Settings.Size, Size, Ignored);
	return FVector2D(Size.X - 1, Size.Y - 1) * Settings.CellM;
}

FVector2D GetWorldExtentM(const FLandforgeRecipeSettings& Settings)
{
	const double UsualLengthKm = Settings.bWrapX ? Settings.ExtentKm / 2.0 : Settings.ExtentKm;
	return FVector2D(Settings.ExtentKm, Settings.ExtentYKm > 0.0 ? Settings.ExtentYKm : UsualLengthKm) * 1000.0;
}

bool CheckRegions(const FLandforgeRecipeSettings& Settings, FString& OutError)
{
	if (!IsWindow(Settings))
	{
		OutError = TEXT("Only a recipe with a Cell M has regions. Set it to the distance between vertices, and Size to that of one region.");
		return false;
	}
	if (HasHeightmap(Settings) && Settings.ExtentYKm <= 0.0)
	{
		OutError = TEXT("To bake a heightmap by regions, set Extent Km and Extent Y Km to its width and length. Inspect Heightmap gives them.");
		return false;
	}
	const FVector2D Cells = GetWorldExtentM(Settings) / Settings.CellM;
	if (Cells.X * Cells.Y > MaxLoadedCells)
	{
		OutError = FString::Printf(
			TEXT("The world has %.0f by %.0f cells, which is more than the editor can hold at once. Raise Cell M, or run the commandlet once for each window."),
			Cells.X, Cells.Y);
		return false;
	}
	return true;
}

TOptional<FVector2D> FindNextRegionM(const ALandscape& Landscape)
{
	const ULandforgeBakeRecord& Record = *ULandforgeBakeRecord::Of(&Landscape);
	const double CellM = Landscape.GetActorScale3D().X / CmPerM;
	const FVector2D WorldM = GetWorldExtentM(Record.Recipe->Settings);
	const FVector2D Beyond = Record.CornerM + FVector2D(Record.Size.X - 1, Record.Size.Y - 1) * CellM;
	if (Beyond.X + 0.5 * CellM < WorldM.X)
	{
		return TOptional<FVector2D>(FVector2D(Beyond.X, Record.CornerM.Y));
	}
	return Beyond.Y + 0.5 * CellM < WorldM.Y ? TOptional<FVector2D>(FVector2D(0.0, Beyond.Y)) : TOptional<FVector2D>();
}
}

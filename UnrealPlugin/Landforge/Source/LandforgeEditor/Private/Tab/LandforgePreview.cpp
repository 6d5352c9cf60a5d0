// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Tab/LandforgePreview.h"

#include "LandforgeModule.h"
#include "LandforgeRecipe.h"
#include "Operations/LandforgeWindows.h"

namespace Landforge
{
static constexpr int32 PreviewVertices = 505;
static constexpr int32 PreviewPixels = 768;
}

void FLandforgePreview::Update(FLandforgeRecipeSettings Settings, ELandforgePictureKind Kind)
{
	if (Settings.Heightmap.OutCellM > 0.0)
	{
		// It would decide the size, which may be far too large for a preview.
		Settings.Heightmap.OutCellM = 0.0;
		Settings.Size = FIntPoint(Landforge::PreviewVertices, Landforge::PreviewVertices);
	}
	if (Landforge::IsWindow(Settings))
	{
		// The window is picked on a picture of its whole world.
		const FVector2D WorldM = Landforge::GetWorldExtentM(Settings);
		const FVector2D Vertices = WorldM * (Landforge::PreviewVertices / FMath::Max(FMath::Max(WorldM.X, WorldM.Y), 1.0));
		Settings.Size = FIntPoint(FMath::Max(FMath::RoundToInt32(Vertices.X), 8), FMath::Max(FMath::RoundToInt32(Vertices.Y), 8));
		Settings.ExtentYKm = Landforge::HasHeightmap(Settings) ? 0.0 : WorldM.Y / 1000.0;
		Settings.CellM = 0.0;
		Landforge::SetWindowCornerM(Settings, TOptional<FVector2D>());
	}
	const int32 LongerSide = FMath::Max(Settings.Size.X, Settings.Size.Y);
	if (LongerSide > Landforge::PreviewVertices)
	{
		const auto Shrunk = [LongerSide](int32 Side)
		{ return FMath::Max(static_cast<int32>(static_cast<int64>(Side) * Landforge::PreviewVertices / LongerSide), 8); };
		Settings.Size = FIntPoint(Shrunk(Settings.Size.X), Shrunk(Settings.Size.Y));
	}
	const FString Latest = ULandforgeRecipe::Fingerprint(Settings);
	if (!Latest.Equals(Fingerprint, ESearchCase::CaseSensitive))
	{
		Restart();
		Fingerprint = Latest;
		Start(Settings);
	}
	if (Bake.IsValid() && Bake->Poll() != ELandforgeBakeState::Running)
	{
		Error = Bake->GetError();
		Data = Bake->GetResult();
		Drawn.Reset();
		Bake.Reset();
		if (Data.IsValid())
		{
			LastBake.Keep(GroundDescription, Data);
		}
	}
	if (Data.IsValid() && !Bake.IsValid() && !(Drawn.IsSet() && Drawn.GetValue() == Kind))
	{
		Draw(Kind);
	}
}

void FLandforgePreview::Restart()
{
	Bake.Reset();
	Data.Reset();
	Fingerprint.Reset();
	Error.Reset();
}

void FLandforgePreview::Start(const FLandforgeRecipeSettings& Settings)
{
	FLandforgeBakeRequest Request;
	if (ULandforgeRecipe::MakeBakeRequest(Settings, Request, Error))
	{
		GroundDescription = FLandforgeLastBake::Describe(Settings, Request);
		Request.Ground = LastBake.Find(GroundDescription);
		Bake = FLandforgeBake::Start(Request);
	}
}

void FLandforgePreview::Draw(ELandforgePictureKind Kind)
{
	Drawn = Kind;
	Error.Reset();
	if (UTexture2D* Made = Landforge::DrawPicture(*Data, Kind, Landforge::PreviewPixels, Error))
	{
		Texture.Reset(Made);
		ShownExtentM = FVector2D(Data->GetBounds().Max) / Landforge::CmPerM;
	}
}

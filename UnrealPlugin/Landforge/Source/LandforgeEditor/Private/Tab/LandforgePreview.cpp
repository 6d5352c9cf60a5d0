// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Tab/LandforgePreview.h"

#include "LandforgeRecipe.h"

namespace Landforge
{
static constexpr int32 PreviewVertices = 505;
static constexpr int32 PreviewPixels = 768;
}

void FLandforgePreview::Update(FLandforgeRecipeSettings Settings, ELandforgePictureKind Kind)
{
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
	}
}

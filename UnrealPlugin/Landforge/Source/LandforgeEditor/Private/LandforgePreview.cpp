// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgePreview.h"

#include "Engine/Texture2D.h"
#include "LandforgeRecipe.h"
#include "TextureResource.h"

namespace Landforge
{
static constexpr int32 PreviewVertices = 505;
static constexpr int32 PreviewPixels = 768;
}

void FLandforgePreview::Update(FLandforgeRecipeSettings Settings, Landforge::EPictureKind Kind)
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
		FLandforgeBakeRequest Request;
		if (ULandforgeRecipe::MakeBakeRequest(Settings, Request, Error))
		{
			Bake = FLandforgeBake::Start(Request);
		}
	}
	if (Bake.IsValid() && Bake->Poll() != ELandforgeBakeState::Running)
	{
		Error = Bake->GetError();
		Data = Bake->GetResult();
		Drawn.Reset();
		Bake.Reset();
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

void FLandforgePreview::Draw(Landforge::EPictureKind Kind)
{
	Drawn = Kind;
	Error.Reset();
	FLandforgePicture Picture;
	if (!Landforge::DrawPicture(*Data, Kind, Landforge::PreviewPixels, Picture, Error))
	{
		return;
	}
	UTexture2D* Made = UTexture2D::CreateTransient(Picture.Size.X, Picture.Size.Y, PF_B8G8R8A8);
	if (Made)
	{
		FTexture2DMipMap& Mip = Made->GetPlatformData()->Mips[0];
		FMemory::Memcpy(Mip.BulkData.Lock(LOCK_READ_WRITE), Picture.Pixels.GetData(), static_cast<SIZE_T>(Picture.Pixels.Num()) * sizeof(FColor));
		Mip.BulkData.Unlock();
		Made->UpdateResource();
		Texture.Reset(Made);
	}
}

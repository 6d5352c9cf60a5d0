// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgePicture.h"

#include "LandforgeCalls.h"
#include "LandforgeTextures.h"
#include "LandforgeWorldData.h"

UTexture2D* Landforge::DrawPicture(const FLandforgeWorldData& World, ELandforgePictureKind Kind, int32 MaxSide, FString& OutError)
{
	const LfContext* Context = GetContext(OutError);
	const uint32_t Base = Kind == ELandforgePictureKind::Perspective ? LF_PICTURE_VIEW : LF_PICTURE_MAP;
	uint32_t Width = 0;
	uint32_t Height = 0;
	FBufferHandle Buffer;
	const uint8_t* Bytes = nullptr;
	size_t ByteCount = 0;
	if (!Context || !Succeeded(lf_world_picture(World.GetHandle(), Context, Base, static_cast<uint32_t>(MaxSide), &Width, &Height, Buffer.Out()), OutError) ||
		!Succeeded(lf_buffer_view(Buffer.Get(), &Bytes, &ByteCount), OutError))
	{
		return nullptr;
	}
	TArray<uint8> Texels(Bytes, static_cast<int32>(ByteCount));
	if (Kind >= ELandforgePictureKind::Plates)
	{
		const uint32_t Overlays[] = {LF_OVERLAY_PLATES, LF_OVERLAY_RAINFALL, LF_OVERLAY_BIOMES, LF_OVERLAY_LAND_USE, LF_OVERLAY_REGIONS};
		// A Blueprint can cast any byte to the kind.
		const int32 LastKind = static_cast<int32>(ELandforgePictureKind::Regions);
		const uint32_t Overlay = Overlays[FMath::Min(static_cast<int32>(Kind), LastKind) - static_cast<int32>(ELandforgePictureKind::Plates)];
		if (!Succeeded(lf_atlas_overlay(World.GetHandle(), Context, Overlay, Width, Height, Texels.GetData(), ByteCount), OutError))
		{
			return nullptr;
		}
	}
	return MakeTransientTexture(FIntPoint(static_cast<int32>(Width), static_cast<int32>(Height)), Texels.GetData(), ETexelKind::Color);
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Atlas/LandforgeAtlasCalls.h"
#include "Atlas/LandforgeAtlasLibrary.h"
#include "Engine/Texture2D.h"
#include "LandforgeTextures.h"
#include "Materials/MaterialInstanceDynamic.h"

namespace Landforge::Atlas
{
static UTexture2D* MakeDataTexture(const ULandforgeWorld* World, uint32_t Kind, int32 MaxSide)
{
	FString Unusable;
	uint32_t Width = 0;
	uint32_t Height = 0;
	FBufferHandle Buffer;
	const uint8_t* Bytes = nullptr;
	size_t ByteCount = 0;
	if (!SucceededOrLog(lf_atlas_texture(HandleOf(World), GetContext(Unusable), Kind, static_cast<uint32_t>(MaxSide), &Width, &Height, Buffer.Out())) ||
		!SucceededOrLog(lf_buffer_view(Buffer.Get(), &Bytes, &ByteCount)))
	{
		return nullptr;
	}
	return MakeTransientTexture(FIntPoint(static_cast<int32>(Width), static_cast<int32>(Height)), Bytes, ETexelKind::Data);
}
}

UTexture2D* ULandforgeAtlasLibrary::CreateMapTexture(const ULandforgeWorld* World, ELandforgePictureKind Kind, int32 MaxSide)
{
	FString Reason = TEXT("it needs a baked world");
	UTexture2D* Texture = Landforge::Atlas::HandleOf(World) ? Landforge::DrawPicture(*World->GetData(), Kind, MaxSide, Reason) : nullptr;
	if (!Texture)
	{
		UE_LOG(LogLandforge, Warning, TEXT("Create Map Texture failed: %s"), *Reason);
	}
	return Texture;
}

FLandforgeAtlasTextures ULandforgeAtlasLibrary::CreateAtlasTextures(const ULandforgeWorld* World, UMaterialInstanceDynamic* Material, int32 MaxSide)
{
	FLandforgeAtlasTextures Textures;
	Textures.Regions = Landforge::Atlas::MakeDataTexture(World, LF_TEXTURE_REGIONS, MaxSide);
	if (!Textures.Regions)
	{
		return Textures;
	}
	Textures.Terrain = Landforge::Atlas::MakeDataTexture(World, LF_TEXTURE_TERRAIN, MaxSide);
	Textures.LandUse = Landforge::Atlas::MakeDataTexture(World, LF_TEXTURE_LAND_USE, MaxSide);
	if (Material)
	{
		Material->SetTextureParameterValue(TEXT("Regions"), Textures.Regions);
		Material->SetTextureParameterValue(TEXT("Terrain"), Textures.Terrain);
		Material->SetTextureParameterValue(TEXT("LandUse"), Textures.LandUse);
	}
	return Textures;
}

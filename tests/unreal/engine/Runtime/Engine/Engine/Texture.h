#pragma once

#include "UObject/Object.h"

// Seen in: Cesium
enum TextureFilter
{
	TF_Nearest,
	TF_Bilinear,
	TF_Default
};
enum TextureAddress
{
	TA_Wrap,
	TA_Clamp
};
enum TextureCompressionSettings
{
	TC_Default,
	TC_Grayscale,
	TC_VectorDisplacementmap,
	TC_HDR
};

#if WITH_EDITORONLY_DATA
// Seen in: Houdini, Epic API 5.5
enum ETextureSourceFormat
{
	TSF_Invalid,
	TSF_G8,
	TSF_BGRA8,
	TSF_RGBA16F,
	TSF_G16,
	TSF_R32F
};

// Seen in: Houdini, public callers
struct FTextureSource
{
	ETextureSourceFormat GetFormat() const { return StandInFormat; }
	void Init(int32 Width, int32 Height, int32, int32, ETextureSourceFormat Format, const uint8* Bytes)
	{
		check(Format == TSF_G16);
		StandInFormat = Format;
		StandInWidth = Width;
		StandInBytes = TArray64<uint8>(Bytes, 2 * int64(Width) * Height);
	}
	int64 GetSizeX() const { return StandInWidth; }
	bool GetMipData(TArray64<uint8>& OutMipData, int32)
	{
		OutMipData = StandInBytes;
		return !StandInBytes.IsEmpty();
	}
	ETextureSourceFormat StandInFormat = TSF_Invalid;
	int32 StandInWidth = 0;
	TArray64<uint8> StandInBytes;
};
#endif

// Seen in: Cesium, VibeUE
class UTexture : public UObject
{
	STAND_IN_CLASS(UTexture, UObject)
	void UpdateResource() { ++StandInUploads; }
	bool SRGB = true;
	bool NeverStream = false;
	TEnumAsByte<TextureFilter> Filter = TF_Default;
	TEnumAsByte<TextureCompressionSettings> CompressionSettings = TC_Default;
#if WITH_EDITORONLY_DATA
	FTextureSource Source;
#endif
	int32 StandInUploads = 0;
};

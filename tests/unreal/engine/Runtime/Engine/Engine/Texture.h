#pragma once

#include "UObject/Object.h"

// Seen in: Cesium
enum TextureFilter { TF_Nearest, TF_Bilinear, TF_Default };
enum TextureAddress { TA_Wrap, TA_Clamp };
enum TextureCompressionSettings { TC_Default, TC_Grayscale, TC_VectorDisplacementmap, TC_HDR };

// Seen in: Cesium, VibeUE
class UTexture : public UObject
{
	STAND_IN_CLASS(UTexture, UObject)
	void UpdateResource() { ++StandInUploads; }
	bool SRGB = true;
	bool NeverStream = false;
	TEnumAsByte<TextureFilter> Filter = TF_Default;
	TEnumAsByte<TextureCompressionSettings> CompressionSettings = TC_Default;
	int32 StandInUploads = 0;
};

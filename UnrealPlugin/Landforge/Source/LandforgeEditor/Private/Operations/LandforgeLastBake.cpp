// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Operations/LandforgeLastBake.h"

#include "LandforgeBake.h"
#include "LandforgeRecipe.h"
#include "Misc/Crc.h"

FString FLandforgeLastBake::Describe(FLandforgeRecipeSettings Settings, const FLandforgeBakeRequest& Request)
{
	Settings.Layers.Reset();
	Settings.Names = FLandforgeRecipeNames();
	FString Text = ULandforgeRecipe::Fingerprint(Settings);
	for (const TPair<FString, TArray<uint8>>& File : Request.Inputs)
	{
		Text += FString::Printf(TEXT("%s %08x "), *File.Key, FCrc::MemCrc32(File.Value.GetData(), File.Value.Num()));
	}
	for (const TPair<FString, FLandforgeBakeImage>& Image : Request.Images)
	{
		Text += FString::Printf(TEXT("%s %d %08x "), *Image.Key, Image.Value.Width, FCrc::MemCrc32(Image.Value.Pixels.GetData(), Image.Value.Pixels.Num()));
	}
	return Text;
}

FLandforgeWorldPtr FLandforgeLastBake::Find(const FString& Wanted) const
{
	return Wanted.Equals(Description, ESearchCase::CaseSensitive) ? Data : FLandforgeWorldPtr();
}

void FLandforgeLastBake::Keep(const FString& InDescription, const FLandforgeWorldPtr& InData)
{
	Description = InDescription;
	Data = InData;
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeRecipeInput.h"

#include "Engine/Texture2D.h"
#include "HAL/FileManager.h"
#include "LandforgeBake.h"
#include "LandforgeCalls.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

namespace Landforge
{
static bool ReadInputTexture(UTexture2D& Texture, FLandforgeBakeImage& Out, FString& OutError)
{
#if WITH_EDITOR
	const ETextureSourceFormat Format = Texture.Source.GetFormat();
	Out.Format = Format == TSF_G8 ? LF_PIXELS_U8
		: Format == TSF_G16       ? LF_PIXELS_U16
		: Format == TSF_R32F      ? LF_PIXELS_F32
		: Format == TSF_BGRA8     ? LF_PIXELS_BGRA8
								  : 0;
	TArray64<uint8> Pixels;
	if (Out.Format != 0 && Texture.Source.GetMipData(Pixels, 0) && Pixels.Num() <= MAX_int32)
	{
		Out.Width = static_cast<int32>(Texture.Source.GetSizeX());
		Out.Pixels.Append(Pixels.GetData(), static_cast<int32>(Pixels.Num()));
		return true;
	}
#endif
	OutError = FString::Printf(TEXT("the texture %s cannot be read: import it from 8-bit colour, or from 8-bit, 16-bit or float grey"), *Texture.GetName());
	return false;
}

/** Adds a file, its sidecars and its fellow tiles, by the names that the library will ask for. */
static bool ReadInputFiles(const FString& Given, TMap<FString, TArray<uint8>>& Out, FString& OutError)
{
	const FString Name = Given.Replace(TEXT("\\"), TEXT("/"));
	const FString Path = FPaths::ConvertRelativePathToFull(FPaths::ConvertRelativePathToFull(FPaths::ProjectDir()), Name);
	if (!FPaths::FileExists(Path) || !FFileHelper::LoadFileToArray(Out.Add(Given), *Path))
	{
		OutError = FString::Printf(TEXT("cannot read %s"), *Path);
		return false;
	}

	const FString Own = FPaths::GetCleanFilename(Path);
	TArray<FString> Fellows;
	IFileManager::Get().FindFiles(Fellows, *(FPaths::GetPath(Path) / TEXT("*")), true, false);
	for (const FString& Fellow : Fellows)
	{
		bool bGoesWith = false;
		if (Fellow != Own && SucceededOrLog(lf_file_goes_with(FUtf8(Own).Get(), FUtf8(Fellow).Get(), &bGoesWith)) && bGoesWith)
		{
			FFileHelper::LoadFileToArray(Out.Add(FPaths::GetPath(Name) / Fellow), *(FPaths::GetPath(Path) / Fellow));
		}
	}
	return true;
}
}

UTexture2D* FLandforgeRecipeInput::GetTexture() const
{
#if WITH_EDITORONLY_DATA
	return Texture;
#else
	return nullptr;
#endif
}

bool FLandforgeRecipeInput::AddTo(FLandforgeBakeRequest& Request, const FString& Key, FString& OutError) const
{
	if (UTexture2D* Given = GetTexture())
	{
		return Landforge::ReadInputTexture(*Given, Request.Images.Add(Key), OutError);
	}
	if (CookedTexture.Format != 0)
	{
		FLandforgeBakeImage& Image = Request.Images.Add(Key);
		Image.Format = static_cast<uint32>(CookedTexture.Format);
		Image.Width = CookedTexture.Width;
		Image.Pixels = CookedTexture.Bytes;
		return true;
	}
	// A cooked recipe has put its files there.
	return File.FilePath.IsEmpty() || Request.Inputs.Contains(File.FilePath) || Landforge::ReadInputFiles(File.FilePath, Request.Inputs, OutError);
}

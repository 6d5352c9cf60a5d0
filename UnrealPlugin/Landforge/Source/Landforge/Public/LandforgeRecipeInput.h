// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "UObject/ObjectMacros.h"
#include "UObject/ObjectPtr.h"
#include "UObject/SoftObjectPath.h"
#include "LandforgeRecipeInput.generated.h"

class UTexture2D;
struct FLandforgeBakeRequest;

/** A file or an image inside a cooked recipe. */
USTRUCT()
struct LANDFORGE_API FLandforgeCookedInput
{
	GENERATED_BODY()

	/** A file's path. */
	UPROPERTY()
	FString Name;

	/** An LF_PIXELS_ value; 0 for a file. */
	UPROPERTY()
	int32 Format = 0;

	UPROPERTY()
	int32 Width = 0;

	UPROPERTY()
	TArray<uint8> Bytes;
};

/** A heightmap or a painted map. Cooking copies it into the recipe, so a packaged game needs neither file nor texture. */
USTRUCT(BlueprintType)
struct LANDFORGE_API FLandforgeRecipeInput
{
	GENERATED_BODY()

	/** Relative to the project's folder, or absolute. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Input", meta = (RelativeToGameDir, FilePathFilter = "All files (*.*)|*.*"))
	FFilePath File;

#if WITH_EDITORONLY_DATA
	/** Used instead of the file. Its source pixels are read, so its compression does not matter. */
	UPROPERTY(EditAnywhere, Category = "Input")
	TObjectPtr<UTexture2D> Texture = nullptr;
#endif

	/** The texture's pixels in a cooked recipe. They lie here so that they go wherever the texture would have gone. */
	UPROPERTY()
	FLandforgeCookedInput CookedTexture;

	/** Always null in a packaged game. */
	UTexture2D* GetTexture() const;

	/** Reads the texture, or the file with its sidecars and fellow tiles. Key is the input's path in the recipe. */
	bool AddTo(FLandforgeBakeRequest& Request, const FString& Key, FString& OutError) const;
};

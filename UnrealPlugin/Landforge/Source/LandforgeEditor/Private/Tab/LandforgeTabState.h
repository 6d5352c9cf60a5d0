// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeBakeRecord.h"
#include "LandforgePicture.h"
#include "Operations/LandforgeLastBake.h"
#include "Operations/LandforgeOperation.h"
#include "Tab/LandforgePreview.h"
#include "UObject/Object.h"
#include "LandforgeTabState.generated.h"

/** Everything that the Landforge tab shows and does, apart from its widgets. */
UCLASS(Transient)
class ULandforgeTabState : public UObject
{
	GENERATED_BODY()

public:
	/** With none you work on a scratch recipe, which becomes an asset when it is first baked. */
	UPROPERTY(EditAnywhere, Category = "Landforge")
	TObjectPtr<ULandforgeRecipe> Recipe;

	UPROPERTY(EditAnywhere, Category = "Landforge")
	ELandforgePictureKind Show = ELandforgePictureKind::Map;

	UPROPERTY(EditAnywhere, Category = "Landscape")
	FLandforgeLandscapeOptions Options;

	/** How deeply Erode Selected cuts. */
	UPROPERTY(EditAnywhere, Category = "Erode Selected", meta = (ClampMin = "0", ClampMax = "1"))
	double Strength = 0.5;

	/** The Z in the level that rivers run down to. For land with no sea, put it below the landscape. */
	UPROPERTY(EditAnywhere, Category = "Erode Selected", meta = (ForceUnits = "cm"))
	double SeaLevel = 0.0;

	/** Takes up the recipe of a landscape in the open level, if there is one. */
	void Open();

	/** Cancels whatever is running, and lets go of the worlds and the picture. */
	void Close();

	/** Moves the operation or the preview on. */
	void Update();

	/** The asset, or the scratch recipe. */
	ULandforgeRecipe& GetRecipe();

	void NewSeed();
	void Refresh();
	void Bake();
	void Cancel();
	void ErodeSelected();
	void InspectHeightmap();

	/** Each of these four asks for its path. */
	void ImportHeightmap();
	void ImportFolder();
	void ImportToml();
	void ExportToml();

	bool IsBusy() const { return Operation.IsValid(); }
	float GetFraction() const;
	FString GetStatus() const;
	UTexture2D* GetPicture() const { return Preview.GetTexture(); }

private:
	void Begin(const TSharedRef<FLandforgeOperation>& NewOperation);

	UPROPERTY()
	TObjectPtr<ULandforgeRecipe> Scratch;

	/** The landscape whose last options were copied into Options. */
	TWeakObjectPtr<ALandscape> OptionsSource;
	TSharedPtr<FLandforgeOperation> Operation;
	TSharedPtr<FLandforgeLastBake> LastBake;
	FLandforgePreview Preview;
	FString Status;
	bool bUpdating = false;
};

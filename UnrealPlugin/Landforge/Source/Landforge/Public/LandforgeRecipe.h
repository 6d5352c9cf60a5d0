// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "LandforgeBake.h"
#include "LandforgeEngineVersions.h"
#include "LandforgeOutcome.h"
#include "LandforgeRecipeSettings.h"
#include "UObject/ObjectSaveContext.h"
#include "LandforgeRecipe.generated.h"

/** Everything that decides a world. The same recipe gives the same world on every machine. */
UCLASS(BlueprintType)
class LANDFORGE_API ULandforgeRecipe : public UDataAsset
{
	GENERATED_BODY()

public:
	/** Choosing a preset replaces every setting but the seed. */
	UPROPERTY(EditAnywhere, Category = "Preset", meta = (GetOptions = "GetPresetNames"))
	FString Preset;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "World", meta = (ShowOnlyInnerProperties))
	FLandforgeRecipeSettings Settings;

	/** The first is the default. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Recipe")
	static TArray<FString> GetPresetNames();

	/** Replaces every setting but the seed. A failure changes nothing. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Recipe")
	FLandforgeOutcome ApplyPreset(const FString& PresetName);

	/** The settings as a recipe's text. A value that is out of range is reported when it is baked. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Recipe")
	FString ToToml() const;

	/** Replaces every setting. A failure changes nothing. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Recipe")
	FLandforgeOutcome FromToml(const FString& Toml);

	/** Replaces every setting with those of a recipe file. A failure changes nothing. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Recipe")
	FLandforgeOutcome ImportToml(const FString& Path);

	/** Writes a file from which the command line bakes the same world. */
	UFUNCTION(BlueprintCallable, BlueprintPure = false, Category = "Landforge|Recipe")
	FLandforgeOutcome ExportToml(const FString& Path) const;

	/** With the recipe's files and textures. One that cannot be read makes the bake fail. */
	FLandforgeBakeRequest ToBakeRequest() const;

	/** The same for settings that are in no asset. It reads the files and textures afresh. */
	static bool MakeBakeRequest(const FLandforgeRecipeSettings& From, FLandforgeBakeRequest& Out, FString& OutError);

	/** The keys, such as "sketch.land", for which a world was given a file or an image. */
	static TArray<FString> GetInputKeys(const FLandforgeWorldData& World);

	/** A text that changes whenever a setting does. It reads no file, so it is cheap enough to poll. */
	static FString Fingerprint(const FLandforgeRecipeSettings& From);

#if WITH_EDITOR
	virtual void PostEditChangeProperty(FPropertyChangedEvent& Event) override;
	virtual void PreSave(FObjectPreSaveContext SaveContext) override;
#if LANDFORGE_COOK_EVENTS
	virtual void OnCookEvent(UE::Cook::ECookEvent CookEvent, UE::Cook::FCookEventContext& CookContext) override;
#endif
#endif

private:
	/** Empty, except in a cooked recipe. */
	UPROPERTY()
	TArray<FLandforgeCookedInput> CookedFiles;
};

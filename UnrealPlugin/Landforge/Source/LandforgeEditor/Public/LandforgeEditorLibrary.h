// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "LandforgeBakeRecord.h"
#include "LandforgeEditorLibrary.generated.h"

class ALandforgeFeature;
class ALandscape;
class ULandforgeRecipe;
class ULandforgeWorld;

/** A script's answers to the questions that the tab would ask. */
USTRUCT(BlueprintType)
struct LANDFORGEEDITOR_API FLandforgeConsent
{
	GENERATED_BODY()

	/** Whether land that no longer fits may change the landscape's Z scale, which stretches what was sculpted. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bChangeHeightRange = false;

	/** Whether a landscape of more than 4033 by 4033 vertices may be written. It clears the undo history. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bSkipUndo = false;

	/** Whether a bake may replace land from another version of the generator, or strokes on the Landforge edit layer. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bReplace = false;

	/** Whether land from another version of the generator becomes the recipe's heightmap. It goes before Replace. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bKeepLand = false;

	/** Whether a new landscape may overlap another. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bOverlap = false;

	/** Whether a landscape may be baked although some of its components are deleted, or in a level that is not loaded. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	bool bSkipMissingParts = false;
};

USTRUCT(BlueprintType)
struct LANDFORGEEDITOR_API FLandforgeEditorResult
{
	GENERATED_BODY()

	/** If not, the level is as it was. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	bool bSucceeded = false;

	/** What was done, or why it was not. */
	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	FString Message;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TArray<FString> Warnings;

	UPROPERTY(BlueprintReadOnly, Category = "Landforge")
	TObjectPtr<ALandscape> Landscape = nullptr;
};

/** The Landforge tab's operations, for Editor Utility Blueprints and Python. Those that bake wait, under a progress dialog. */
UCLASS()
class LANDFORGEEDITOR_API ULandforgeEditorLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Bakes into the given landscape, else into the one that came from this recipe, else into a new one. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static FLandforgeEditorResult BakeLandscape(
		ULandforgeRecipe* Recipe, FLandforgeLandscapeOptions Options, FLandforgeConsent Consent, ALandscape* Landscape = nullptr);

	/** Bakes the window with this north-west corner in the world, into its own landscape. The recipe needs a Cell M. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static FLandforgeEditorResult BakeWindow(ULandforgeRecipe* Recipe, FVector2D CornerM, FLandforgeLandscapeOptions Options, FLandforgeConsent Consent);

	/** Bakes windows side by side until they cover the world, each as a landscape. If one fails, those before it stay. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static FLandforgeEditorResult BakeRegions(ULandforgeRecipe* Recipe, FLandforgeLandscapeOptions Options, FLandforgeConsent Consent);

	/** Puts a folder that the command line baked into the given landscape, else into a new one. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static FLandforgeEditorResult ImportBakeFolder(
		const FString& Folder, FLandforgeLandscapeOptions Options, FLandforgeConsent Consent, ALandscape* Landscape = nullptr);

	/** Erodes any landscape onto the edit layer "Landforge Erosion", replacing what that held. Strength is from 0 to 1. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static FLandforgeEditorResult ErodeLandscape(ALandscape* Landscape, FLandforgeConsent Consent, double Strength = 0.5, double SeaLevelCm = 0.0);

	/** Moves the level's first player start onto dry, level ground of a baked landscape, or makes one there. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static FLandforgeEditorResult PlacePlayerStart(ALandscape* Landscape);

	/** Reports on the recipe's heightmap: what it holds, what a bake must still be told, and what it would repair. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static FLandforgeEditorResult InspectHeightmap(ULandforgeRecipe* Recipe);

	/** Bakes without touching the level, for a world asset. Gives none, and the reason, if that fails. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static ULandforgeWorld* BakeWorldNow(ULandforgeRecipe* Recipe, FString& Error);

	/** The landscape in the open level that was baked from a recipe, if any. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static ALandscape* FindLandscape(ULandforgeRecipe* Recipe);

	/** The options of a landscape's last bake, or the defaults. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static FLandforgeLandscapeOptions GetLastOptions(ALandscape* Landscape);

	/** A landscape's rivers, lakes, sea, settlements and roads, as far as they are loaded. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Editor")
	static TArray<ALandforgeFeature*> GetFeatures(ALandscape* Landscape);
};

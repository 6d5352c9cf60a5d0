// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeBake.h"
#include "LandforgeEditorLibrary.h"
#include "LandforgeRecipeSettings.h"
#include "UObject/StrongObjectPtr.h"
#include "UObject/WeakObjectPtrTemplates.h"

class UWorld;

/** A change to the open level that waits for a bake. The level is written in one step at the end, or not at all. */
class FLandforgeOperation
{
public:
	/** With bInMayAsk, a dialog asks for what InConsent does not give. */
	FLandforgeOperation(ALandscape* InLandscape, const FLandforgeConsent& InConsent, bool bInMayAsk);

	/** Call one of these three, once. */
	void StartBake(ULandforgeRecipe* Recipe, const FLandforgeLandscapeOptions& Options);
	void StartImport(const FString& Folder, const FLandforgeLandscapeOptions& Options);
	void StartErosion(double Strength, double SeaLevelCm);

	/** True once it has ended. The call that finds the bake done writes the level. */
	bool Poll();

	/** Polls to the end under a progress dialog. */
	void Wait();
	void Cancel();

	/** Null once it has ended. */
	const FLandforgeBake* GetBake() const { return Bake.Get(); }
	FLandforgeEditorResult GetResult() const;

	/** The recipe's settings with the level's sketch shapes, and with the size and extent of the landscape, if any. */
	static FLandforgeRecipeSettings GetLevelSettings(const ULandforgeRecipe& Recipe, const ALandscape* Landscape, const FVector& Origin);

private:
	static constexpr const TCHAR* ErosionLayerName = TEXT("Landforge Erosion");

	/** An actor's transform may have been through 32-bit floats. */
	static bool IsSameMeasure(double A, double B);

	/** Checks the level and loads the landscape. Called again after the bake, during which anything may have happened. */
	bool Prepare();
	bool PrepareToPlace();
	bool Permits(bool& bGiven, const FString& Question, const TCHAR* HowToGive);
	bool PermitsNewRange(const FString& Reason);
	bool PermitsSize(FIntPoint Size);
	bool Place(const FLandforgeWorldData& Data);
	bool WriteErosion(const FLandforgeWorldData& Data);
	bool Fail(const FString& Reason);

	/** Not null for an operation on an existing landscape, even after that is deleted. */
	TWeakObjectPtr<ALandscape> Target;
	bool bHasTarget = false;
	TWeakObjectPtr<UWorld> EditedWorld;
	FLandforgeConsent Consent;
	bool bMayAsk = false;

	/** Keeps the recipe and the options' assets from the garbage collector. */
	TStrongObjectPtr<ULandforgeBakeRecord> Pending;
	FLandforgeBakeRequest Request;
	TSharedPtr<FLandforgeBake> Bake;
	bool bPinnedToLandscape = false;

	/** What is being eroded; empty for the other operations. */
	TArray<uint16> Uneroded;

	bool bSucceeded = false;
	FString Message;
	TArray<FString> Warnings;
};

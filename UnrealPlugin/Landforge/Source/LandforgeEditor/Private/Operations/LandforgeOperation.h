// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeBake.h"
#include "LandforgeEditorLibrary.h"
#include "UObject/WeakObjectPtrTemplates.h"

class ALandscape;
class UWorld;

/** Work in the editor that waits for a bake. The level is written in one step at the end, or not at all. */
class FLandforgeOperation
{
public:
	/** With bInMayAsk, a dialog asks for what InConsent does not give. */
	FLandforgeOperation(ALandscape* InLandscape, const FLandforgeConsent& InConsent, bool bInMayAsk);
	virtual ~FLandforgeOperation() = default;

	/** True once it has ended. The call that finds the bake done writes the level. */
	bool Poll();

	/** Polls to the end under a progress dialog. */
	void Wait();
	void Cancel();

	/** Null once it has ended. */
	const FLandforgeBake* GetBake() const { return Bake.Get(); }
	FLandforgeEditorResult GetResult() const;
	bool MadeNewLandscape() const { return bSucceeded && !bHasTarget; }

protected:
	/** False, with the reason in Message, if the world could not be used. It may start another bake. */
	virtual bool Finish(const FLandforgeWorldPtr& Data) = 0;

	/** It may start another bake. */
	virtual void OnBakeFailed(const FString& Reason) { Fail(Reason); }

	/** Checks the level and loads the landscape. Call it again after the bake, during which anything may have happened. */
	bool PrepareLevel();

	/** Asks unless bGiven is set, and sets it on a yes. A script is told which consent it lacks. */
	bool Permits(bool& bGiven, const FString& Question, const TCHAR* HowToGive);
	bool PermitsNewRange(const FString& Reason);
	bool PermitsSize(FIntPoint Size);

	/** True for the first way and false for the second. Unset, with the operation failed, if it is cancelled. */
	TOptional<bool> Choose(const FString& Question, const TCHAR* FirstWay, const TCHAR* SecondWay);
	bool Fail(const FString& Reason);

	TWeakObjectPtr<ALandscape> Target;

	/** Stays true if the landscape is deleted. */
	bool bHasTarget = false;
	TWeakObjectPtr<UWorld> EditedWorld;
	TSharedPtr<FLandforgeBake> Bake;

	bool bSucceeded = false;
	FString Message;
	TArray<FString> Warnings;

	FLandforgeConsent Consent;
	bool bMayAsk = false;
};

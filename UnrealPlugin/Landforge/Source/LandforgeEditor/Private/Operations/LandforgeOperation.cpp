// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Operations/LandforgeOperation.h"

#include "Engine/World.h"
#include "HAL/PlatformProcess.h"
#include "LandforgeEngineCalls.h"
#include "LandforgeLevel.h"
#include "LandforgeModule.h"
#include "Misc/MessageDialog.h"
#include "Misc/ScopedSlowTask.h"
#include "Operations/LandforgeUndoStep.h"

#define LOCTEXT_NAMESPACE "LandforgeOperation"

FLandforgeOperation::FLandforgeOperation(ALandscape* InLandscape, const FLandforgeConsent& InConsent, bool bInMayAsk)
	: Target(InLandscape), bHasTarget(InLandscape != nullptr), EditedWorld(Landforge::GetEditedWorld()), Consent(InConsent), bMayAsk(bInMayAsk)
{
}

bool FLandforgeOperation::Poll()
{
	if (!Bake.IsValid())
	{
		return true;
	}
	const ELandforgeBakeState State = Bake->Poll();
	if (State == ELandforgeBakeState::Running)
	{
		return false;
	}
	const TSharedPtr<FLandforgeBake> Ended = Bake;
	Bake.Reset();
	if (State == ELandforgeBakeState::Done)
	{
		bSucceeded = Finish(Ended->GetResult());
	}
	else if (State == ELandforgeBakeState::Cancelled)
	{
		Fail(TEXT("The bake was cancelled, and nothing was changed."));
	}
	else
	{
		OnBakeFailed(Ended->GetError());
	}
	return !Bake.IsValid();
}

void FLandforgeOperation::Wait()
{
	FScopedSlowTask Progress(1.0f, LOCTEXT("Baking", "Landforge is baking"));
	Progress.MakeDialog(true);
	float Shown = 0.0f;
	while (!Poll())
	{
		const float Step = FMath::Max(Bake->GetFraction() - Shown, 0.0f);
		Progress.EnterProgressFrame(Step);
		Shown += Step;
		if (Progress.ShouldCancel())
		{
			Cancel();
		}
		FPlatformProcess::Sleep(0.02f);
	}
}

void FLandforgeOperation::Cancel()
{
	if (Bake.IsValid())
	{
		Bake->Cancel();
	}
}

FLandforgeEditorResult FLandforgeOperation::GetResult() const
{
	FLandforgeEditorResult Result;
	Result.bSucceeded = bSucceeded;
	Result.Message = Message;
	if (bSucceeded)
	{
		Result.Warnings = Warnings;
		Result.Landscape = Target.Get();
	}
	return Result;
}

bool FLandforgeOperation::Fail(const FString& Reason)
{
	Message = Reason;
	return false;
}

bool FLandforgeOperation::PrepareLevel()
{
	using namespace Landforge;

	UWorld* World = GetEditedWorld();
	if (!IsLibraryUsable(Message))
	{
		return false;
	}
	if (World && (World != EditedWorld.Get() || (bHasTarget && !Target.IsValid())))
	{
		return Fail(TEXT("The level was closed or the landscape deleted during the bake, so nothing was changed."));
	}
	if (!CheckLevelIsWritable(World, Target.Get(), Message))
	{
		return false;
	}
	if (bHasTarget && (!HasEditLayers(*Target.Get()) || !Target->GetLandscapeInfo()))
	{
		return Fail(TEXT("The landscape has no edit layers. Tick Enable Edit Layers in its details."));
	}
	if (!bHasTarget)
	{
		return true;
	}
	// A part that is not loaded would read as zero, and would keep its old heights.
	const FBox Bounds = Target->GetCompleteBounds();
	return LoadEveryActor(*World, ALandscapeProxy::StaticClass(), Message, Bounds.IsValid ? &Bounds : nullptr);
}

TOptional<bool> FLandforgeOperation::Choose(const FString& Question, const TCHAR* FirstWay, const TCHAR* SecondWay)
{
	const FString Text = FString::Printf(TEXT("%s\n\nYes: %s\nNo: %s"), *Question, FirstWay, SecondWay);
	const EAppReturnType::Type Answer = FMessageDialog::Open(EAppMsgType::YesNoCancel, FText::FromString(Text));
	if (Answer != EAppReturnType::Yes && Answer != EAppReturnType::No)
	{
		Fail(Question + TEXT(" Nothing was changed."));
		return TOptional<bool>();
	}
	return TOptional<bool>(Answer == EAppReturnType::Yes);
}

bool FLandforgeOperation::Permits(bool& bGiven, const FString& Question, const TCHAR* HowToGive)
{
	bGiven = bGiven || (bMayAsk && FMessageDialog::Open(EAppMsgType::YesNo, FText::FromString(Question + TEXT("\n\nGo on?"))) == EAppReturnType::Yes);
	return bGiven || Fail(Question + (bMayAsk ? FString(TEXT(" Nothing was changed.")) : FString::Printf(TEXT(" To allow it, consent to %s."), HowToGive)));
}

bool FLandforgeOperation::PermitsNewRange(const FString& Reason)
{
	return Permits(Consent.bChangeHeightRange, Reason + TEXT(" A new range changes the Z scale, which stretches what was sculpted on the other edit layers."),
		TEXT("ChangeHeightRange"));
}

bool FLandforgeOperation::PermitsSize(FIntPoint Size)
{
	return FLandforgeUndoStep::CanUndo(Size) ||
		Permits(Consent.bSkipUndo,
			FString::Printf(TEXT("A landscape of %d by %d vertices is too large to be undone, and writing it clears the undo history."), Size.X, Size.Y),
			TEXT("SkipUndo"));
}

#undef LOCTEXT_NAMESPACE

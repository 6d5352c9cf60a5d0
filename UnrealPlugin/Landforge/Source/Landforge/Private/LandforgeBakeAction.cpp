// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeBakeAction.h"

#include "Containers/Ticker.h"
#include "Engine/World.h"
#include "LandforgeCalls.h"
#include "LandforgeRecipe.h"
#include "LandforgeWorld.h"
#include "UObject/Package.h"

ULandforgeBakeAction* ULandforgeBakeAction::BakeWorld(UObject* WorldContextObject, ULandforgeRecipe* Recipe, int64 Seed)
{
	ULandforgeBakeAction* Action = Create(WorldContextObject, Recipe ? Recipe->ToBakeRequest() : FLandforgeBakeRequest(), Seed);
	Action->Refusal = Recipe ? FString() : FString(TEXT("Bake World needs a recipe"));
	return Action;
}

ULandforgeBakeAction* ULandforgeBakeAction::BakeWorldFromText(UObject* WorldContextObject, const FString& RecipeToml, int64 Seed)
{
	FLandforgeBakeRequest FromText;
	FromText.RecipeToml = RecipeToml;
	return Create(WorldContextObject, MoveTemp(FromText), Seed);
}

ULandforgeBakeAction* ULandforgeBakeAction::RepaintWorld(UObject* WorldContextObject, ULandforgeWorld* Ground, ULandforgeRecipe* Recipe)
{
	FLandforgeBakeRequest Repaint;
	if (Ground && Recipe)
	{
		Repaint.RecipeToml = Recipe->ToToml();
		Repaint.Ground = Ground->GetData();
	}
	ULandforgeBakeAction* Action = Create(WorldContextObject, Repaint, -1);
	Action->Refusal = Repaint.Ground.IsValid() ? FString() : FString(TEXT("Repaint World needs a world and a recipe"));
	Action->Origin = Ground ? Ground->Origin : FVector::ZeroVector;
	return Action;
}

void ULandforgeBakeAction::SetMaxBakeThreads(int32 Threads)
{
	Landforge::SetMaxThreads(Threads);
}

ULandforgeBakeAction* ULandforgeBakeAction::Create(const UObject* WorldContextObject, FLandforgeBakeRequest InRequest, int64 Seed)
{
	ULandforgeBakeAction* Action = NewObject<ULandforgeBakeAction>(GetTransientPackage());
	Action->Request = MoveTemp(InRequest);
	Action->Request.SetSeed(Seed);
	if (WorldContextObject)
	{
		Action->CallerLevel = WorldContextObject->GetWorld();
		Action->bHasCallerLevel = Action->CallerLevel.IsValid();
	}
	return Action;
}

void ULandforgeBakeAction::Activate()
{
	if (bActivated)
	{
		return;
	}
	bActivated = true;
	// An editor world has no game instance to keep the node alive.
	AddToRoot();
	if (Refusal.IsEmpty() && !bCancelRequested)
	{
		RunningBake = FLandforgeBake::Start(Request);
	}
	Request = FLandforgeBakeRequest();
	FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateUObject(this, &ULandforgeBakeAction::Watch));
}

void ULandforgeBakeAction::Cancel()
{
	bCancelRequested = true;
	if (RunningBake.IsValid())
	{
		RunningBake->Cancel();
	}
}

bool ULandforgeBakeAction::Watch(float)
{
	if (bHasCallerLevel && !CallerLevel.IsValid())
	{
		Release();
		return false;
	}
	if (!RunningBake.IsValid())
	{
		(bCancelRequested ? OnCancelled : OnFailed).Broadcast(nullptr, 0.0f, bCancelRequested ? FString() : Refusal);
		Release();
		return false;
	}

	const ELandforgeBakeState State = RunningBake->Poll();
	const float Fraction = RunningBake->GetFraction();
	if (State == ELandforgeBakeState::Running)
	{
		if (Fraction > ReportedFraction && !bCancelRequested)
		{
			ReportedFraction = Fraction;
			OnProgress.Broadcast(nullptr, Fraction, RunningBake->GetStage());
		}
		return true;
	}
	const FLandforgeBakePin& Pin = State == ELandforgeBakeState::Done ? OnCompleted : State == ELandforgeBakeState::Failed ? OnFailed : OnCancelled;
	ULandforgeWorld* Baked = ULandforgeWorld::Create(RunningBake->GetResult());
	if (Baked)
	{
		Baked->Origin = Origin;
	}
	Pin.Broadcast(Baked, Fraction, RunningBake->GetError());
	Release();
	return false;
}

void ULandforgeBakeAction::Release()
{
	RunningBake.Reset();
	RemoveFromRoot();
	SetReadyToDestroy();
}

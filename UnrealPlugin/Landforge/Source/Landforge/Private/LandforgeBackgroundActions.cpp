// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeBackgroundActions.h"

#include "Containers/Ticker.h"
#include "Engine/World.h"
#include "LandforgeTasks.h"
#include "LandforgeWorld.h"
#include "LandforgeWorldAsset.h"
#include "UObject/Package.h"

namespace Landforge
{
struct FSavedWorld
{
	TArray<uint8> Bytes;
	FString Error;
};

/** A future cannot be copied, and what a TFunction holds must be. */
template <class ResultType>
static TSharedRef<TFuture<ResultType>> ShareFuture(TFuture<ResultType>&& Future)
{
	return MakeShared<TFuture<ResultType>>(MoveTemp(Future));
}
}

void ULandforgeBackgroundAction::Await(const UObject* WorldContextObject, TFunction<bool()> InTryToFinish)
{
	TryToFinish = MoveTemp(InTryToFinish);
	CallerLevel = WorldContextObject ? WorldContextObject->GetWorld() : nullptr;
	bHasCallerLevel = CallerLevel.IsValid();
}

void ULandforgeBackgroundAction::Activate()
{
	if (bActivated || !TryToFinish)
	{
		return;
	}
	bActivated = true;
	// An editor world has no game instance to keep the node alive.
	AddToRoot();
	FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateUObject(this, &ULandforgeBackgroundAction::Watch));
}

bool ULandforgeBackgroundAction::Watch(float)
{
	const bool bAbandoned = bHasCallerLevel && !CallerLevel.IsValid();
	if (!bAbandoned && !TryToFinish())
	{
		return true;
	}
	TryToFinish = nullptr;
	RemoveFromRoot();
	SetReadyToDestroy();
	return false;
}

ULandforgeLoadAction* ULandforgeLoadAction::LoadWorldInBackground(UObject* WorldContextObject, ULandforgeWorldAsset* Asset)
{
	FString Refusal = TEXT("there is no world asset to load");
	if (!Asset || Asset->GetBytes(Refusal).IsEmpty())
	{
		return Create(WorldContextObject, nullptr, Refusal);
	}
	return LoadWorldFromBytesInBackground(WorldContextObject, Asset->GetBytes(Refusal));
}

ULandforgeLoadAction* ULandforgeLoadAction::LoadWorldFromBytesInBackground(UObject* WorldContextObject, const TArray<uint8>& Bytes)
{
	return Create(WorldContextObject, FLandforgeLoad::FromBytes(Bytes), FString());
}

ULandforgeLoadAction* ULandforgeLoadAction::LoadWorldFromFileInBackground(UObject* WorldContextObject, const FString& Path)
{
	return Create(WorldContextObject, FLandforgeLoad::FromFile(Path), FString());
}

ULandforgeLoadAction* ULandforgeLoadAction::Create(const UObject* WorldContextObject, const TSharedPtr<FLandforgeLoad>& Load, const FString& Refusal)
{
	ULandforgeLoadAction* Action = NewObject<ULandforgeLoadAction>(GetTransientPackage());
	Action->Await(WorldContextObject,
		[Action, Load, Refusal]()
		{
			if (Load.IsValid() && !Load->IsDone())
			{
				return false;
			}
			FString Error = Refusal;
			ULandforgeWorld* Loaded = Load.IsValid() ? ULandforgeWorld::Create(Load->GetWorld(Error)) : nullptr;
			(Loaded ? Action->OnCompleted : Action->OnFailed).Broadcast(Loaded, Error);
			return true;
		});
	return Action;
}

ULandforgeSaveAction* ULandforgeSaveAction::SaveWorldToBytesInBackground(UObject* WorldContextObject, ULandforgeWorld* BakedWorld, int32 Channels)
{
	using namespace Landforge;

	const FLandforgeWorldPtr Data = BakedWorld ? BakedWorld->GetData() : FLandforgeWorldPtr();
	const auto Save = [Data, Channels]()
	{
		FSavedWorld Saved;
		if (Data.IsValid())
		{
			Data->ToBytes(Channels, Saved.Bytes, Saved.Error);
		}
		else
		{
			Saved.Error = TEXT("there is no world to save");
		}
		return Saved;
	};
	const TSharedRef<TFuture<FSavedWorld>> Task = ShareFuture(StartTask(Save));
	ULandforgeSaveAction* Action = NewObject<ULandforgeSaveAction>(GetTransientPackage());
	Action->Await(WorldContextObject,
		[Action, Task]()
		{
			if (!Task->IsReady())
			{
				return false;
			}
			const FSavedWorld& Saved = Task->Get();
			(Saved.Bytes.IsEmpty() ? Action->OnFailed : Action->OnCompleted).Broadcast(Saved.Bytes, Saved.Error);
			return true;
		});
	return Action;
}

ULandforgeSitesAction* ULandforgeSitesAction::FindSitesInBackground(
	UObject* WorldContextObject, ULandforgeWorld* BakedWorld, FLandforgeSiteRule Rule, int32 Count)
{
	using namespace Landforge;

	const FLandforgeWorldPtr Data = BakedWorld ? BakedWorld->GetData() : FLandforgeWorldPtr();
	const FVector Corner = BakedWorld ? BakedWorld->Origin : FVector::ZeroVector;
	const auto Search = [Data, Corner, Rule, Count]() { return ULandforgeWorld::FindSitesIn(Data, Corner, Rule, Count); };
	const TSharedRef<TFuture<TArray<FVector>>> Task = ShareFuture(StartTask(Search));
	ULandforgeSitesAction* Action = NewObject<ULandforgeSitesAction>(GetTransientPackage());
	Action->Await(WorldContextObject,
		[Action, Task]()
		{
			if (!Task->IsReady())
			{
				return false;
			}
			Action->OnCompleted.Broadcast(Task->Get());
			return true;
		});
	return Action;
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

// Where a terrain's world comes from, on a server and on its clients.

#include "LandforgeBake.h"
#include "LandforgeModule.h"
#include "LandforgeRecipe.h"
#include "LandforgeTerrain.h"
#include "LandforgeWorld.h"
#include "LandforgeWorldAsset.h"
#include "Net/UnrealNetwork.h"

void ALandforgeTerrain::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ALandforgeTerrain, WorldSource);
}

void ALandforgeTerrain::Generate()
{
	if (!HasAuthority())
	{
		return;
	}
	if (WorldAsset)
	{
		Announce(WorldAsset, FString(), -1);
		Load(*WorldAsset);
	}
	else if (Recipe)
	{
		FLandforgeBakeRequest Request = Recipe->ToBakeRequest();
		Request.SetSeed(Seed);
		StartBake(Request);
		// Clients bake at the same time as the server. The hash follows.
		Announce(nullptr, RunningBake->GetRecipeToml(), Seed);
	}
	else
	{
		Fail(TEXT("it has neither a recipe nor a world asset"));
	}
}

void ALandforgeTerrain::SetBakedWorld(ULandforgeWorld* NewWorld)
{
	if (!NewWorld || !NewWorld->GetData().IsValid())
	{
		Fail(TEXT("Set Baked World was given no world"));
		return;
	}
	RunningBake.Reset();
	Candidate = NewWorld;
	bAwaitingWorld = true;
	if (HasAuthority())
	{
		Announce(nullptr, NewWorld->GetRecipeToml(), Seed);
	}
	AdoptCandidate();
}

void ALandforgeTerrain::Announce(ULandforgeWorldAsset* FromAsset, const FString& Toml, int64 UsedSeed)
{
	// An actor's properties travel in one bunch of at most 64 KB, and a character may take two bytes.
	constexpr int32 MaxSentCharacters = 30000;
	WorldSource.Revision = ++LastRevision;
	WorldSource.Asset = FromAsset;
	WorldSource.RecipeToml = Toml.Len() <= MaxSentCharacters ? Toml : FString();
	WorldSource.Recipe = Recipe;
	WorldSource.Seed = UsedSeed;
	WorldSource.Hash.Reset();
	ForceNetUpdate();
}

void ALandforgeTerrain::FollowServer()
{
	if (WorldSource.Revision == FollowedRevision)
	{
		return;
	}
	FollowedRevision = WorldSource.Revision;
	if (WorldSource.Revision == BuiltSource.Revision)
	{
		AbandonNewWorld();
		return;
	}
	RunningBake.Reset();
	if (BuiltWorld && BuiltWorld->GetHash() == WorldSource.Hash)
	{
		Candidate = BuiltWorld;
	}
	if (Candidate && Candidate->GetHash() == WorldSource.Hash)
	{
		bAwaitingWorld = true;
		return;
	}
	if (WorldSource.Asset)
	{
		Load(*WorldSource.Asset);
		return;
	}
	FLandforgeBakeRequest Request = WorldSource.Recipe ? WorldSource.Recipe->ToBakeRequest() : FLandforgeBakeRequest();
	if (!WorldSource.RecipeToml.IsEmpty())
	{
		Request.RecipeToml = WorldSource.RecipeToml;
		Request.Overrides.Reset();
	}
	else if (WorldSource.Recipe)
	{
		Request.SetSeed(WorldSource.Seed);
	}
	else
	{
		Fail(TEXT("the server sent no recipe that can be baked here"));
		return;
	}
	StartBake(Request);
}

void ALandforgeTerrain::AbandonNewWorld()
{
	// A client that failed by itself has said so already.
	const bool bWasWaiting = RunningBake.IsValid() || Candidate != nullptr;
	RunningBake.Reset();
	Candidate = nullptr;
	bAwaitingWorld = false;
	if (bWasWaiting)
	{
		Fail(TEXT("the server could not make its new world"));
	}
}

void ALandforgeTerrain::StartBake(const FLandforgeBakeRequest& Request)
{
	RunningBake.Reset();
	RunningBake = FLandforgeBake::Start(Request);
	Candidate = nullptr;
	bAwaitingWorld = true;
}

void ALandforgeTerrain::Load(const ULandforgeWorldAsset& FromAsset)
{
	FString Reason;
	RunningBake.Reset();
	Candidate = FromAsset.LoadWorld(Reason);
	bAwaitingWorld = true;
	if (!Candidate)
	{
		Fail(Reason);
	}
}

void ALandforgeTerrain::PollBake()
{
	if (!RunningBake.IsValid() || RunningBake->Poll() == ELandforgeBakeState::Running)
	{
		return;
	}
	const TSharedPtr<FLandforgeBake> Finished = MoveTemp(RunningBake);
	RunningBake.Reset();
	Candidate = ULandforgeWorld::Create(Finished->GetResult());
	if (Finished->Poll() == ELandforgeBakeState::Failed)
	{
		Fail(Finished->GetError());
	}
}

void ALandforgeTerrain::AdoptCandidate()
{
	if (!Candidate || (!HasAuthority() && WorldSource.Hash.IsEmpty()))
	{
		return;
	}
	ULandforgeWorld* NewWorld = Candidate;
	Candidate = nullptr;
	if (HasAuthority())
	{
		WorldSource.Hash = NewWorld->GetHash();
		ForceNetUpdate();
	}
	else if (NewWorld->GetHash() != WorldSource.Hash)
	{
		UE_LOG(LogLandforge, Error, TEXT("%s: the server's world has hash %s and this client's has %s"), *GetName(), *WorldSource.Hash, *NewWorld->GetHash());
		OnMismatch.Broadcast(FString(WorldSource.Hash), NewWorld->GetHash());
		return;
	}
	for (const FString& Sentence : NewWorld->GetWarnings())
	{
		UE_LOG(LogLandforge, Log, TEXT("%s: %s"), *GetName(), *Sentence);
	}
	BuiltSource = WorldSource;
	bAwaitingWorld = false;
	Raise(*NewWorld);
}

void ALandforgeTerrain::Fail(const FString& Reason)
{
	UE_LOG(LogLandforge, Error, TEXT("%s has no new ground: %s"), *GetName(), *Reason);
	// A server that fails keeps its old world, which is then the newest again.
	if (HasAuthority() && !RunningBake.IsValid() && !Candidate)
	{
		bAwaitingWorld = false;
		WorldSource = BuiltSource;
		ForceNetUpdate();
	}
	OnFailed.Broadcast(Reason);
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeTerrain.h"

#include "Components/SceneComponent.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/Pawn.h"
#include "LandforgeBake.h"
#include "LandforgeModule.h"
#include "LandforgeRecipe.h"
#include "LandforgeWorld.h"
#include "LandforgeWorldAsset.h"
#include "Materials/MaterialInterface.h"
#include "Net/UnrealNetwork.h"
#include "Terrain/LandforgeTerrainBuilder.h"
#include "UObject/ConstructorHelpers.h"

ALandforgeTerrain::ALandforgeTerrain()
{
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
	RootComponent->SetMobility(EComponentMobility::Stationary);
	PrimaryActorTick.bCanEverTick = true;
	PrimaryActorTick.bTickEvenWhenPaused = true;
	bReplicates = true;
	bAlwaysRelevant = true;
#if WITH_EDITOR
	SetIsSpatiallyLoaded(false);
#endif

	// A reference from the default object is what gets the material cooked.
	static ConstructorHelpers::FObjectFinder<UMaterialInterface> VertexColors(TEXT("/Engine/EngineDebugMaterials/VertexColorMaterial.VertexColorMaterial"));
	Material = VertexColors.Object;
	WaterMaterial = VertexColors.Object;
}

void ALandforgeTerrain::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ALandforgeTerrain, WorldSource);
}

void ALandforgeTerrain::BeginPlay()
{
	// A Blueprint's Begin Play runs in here, and may set the seed or a world.
	Super::BeginPlay();
	if (bGenerateOnBeginPlay && !bAwaitingWorld && !BuiltWorld && (Recipe || WorldAsset))
	{
		Generate();
	}
}

void ALandforgeTerrain::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	RunningBake.Reset();
	Demolish();
	Candidate = nullptr;
	BuiltWorld = nullptr;
	// A streamed level may begin play again.
	FollowedRevision = 0;
	bAwaitingWorld = false;
	Super::EndPlay(EndPlayReason);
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
	++WorldSource.Revision;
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
	RunningBake.Reset();
	if (BuiltWorld && BuiltWorld->GetHash() == WorldSource.Hash)
	{
		Candidate = nullptr;
		bAwaitingWorld = false;
		return;
	}
	if (Candidate && Candidate->GetHash() == WorldSource.Hash)
	{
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
		// The text comes from another machine.
		Request.bMayReadFiles = false;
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
	Candidate = FromAsset.Load(Reason);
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
		BuiltSource = WorldSource;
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
	Demolish();
	BuiltWorld = NewWorld;
	BuiltWorld->Origin = GetActorLocation();
	Builder = MakeShared<FLandforgeTerrainBuilder>(*this, *BuiltWorld);
	bAwaitingWorld = false;
	// Whoever stood on the old ground must not fall for a frame.
	Builder->BuildUnder(GatherCollisionSources());
}

void ALandforgeTerrain::Demolish()
{
	if (Builder.IsValid())
	{
		Builder->Clear();
		Builder.Reset();
	}
	bGroundReady = false;
}

void ALandforgeTerrain::Fail(const FString& Reason)
{
	UE_LOG(LogLandforge, Error, TEXT("%s has no new ground: %s"), *GetName(), *Reason);
	// A server that fails keeps its old world, which is then the newest again.
	if (HasAuthority() && !RunningBake.IsValid() && !Candidate)
	{
		bAwaitingWorld = false;
		if (BuiltWorld)
		{
			BuiltSource.Revision = WorldSource.Revision + 1;
			WorldSource = BuiltSource;
		}
	}
	OnFailed.Broadcast(Reason);
}

void ALandforgeTerrain::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	if (!HasAuthority())
	{
		FollowServer();
	}
	PollBake();
	AdoptCandidate();
	if (!Builder.IsValid())
	{
		return;
	}
	Builder->Update(GatherCollisionSources(), DeltaSeconds, (bGroundReady ? FrameBudget : LoadingBudget) / 1000.0);
	if (!bGroundReady && !bAwaitingWorld && Builder->GetGroundFraction() >= 1.0f)
	{
		bGroundReady = true;
		OnGroundReady.Broadcast();
	}
}

ULandforgeWorld* ALandforgeTerrain::GetBakedWorld() const
{
	return BuiltWorld;
}

bool ALandforgeTerrain::IsGroundReady() const
{
	return bGroundReady && !bAwaitingWorld;
}

float ALandforgeTerrain::GetProgress() const
{
	constexpr float BakeShare = 0.7f;
	if (bAwaitingWorld || !Builder.IsValid())
	{
		return BakeShare * (RunningBake.IsValid() ? RunningBake->GetFraction() : Candidate ? 1.0f : 0.0f);
	}
	return bGroundReady ? 1.0f : BakeShare + (1.0f - BakeShare) * Builder->GetGroundFraction();
}

FVector ALandforgeTerrain::PrepareGroundAt(FVector Location)
{
	if (!Builder.IsValid())
	{
		UE_LOG(LogLandforge, Warning, TEXT("%s has no world yet; wait for On Ground Ready"), *GetName());
		return Location;
	}
	Builder->Hold(Location);
	return FVector(Location.X, Location.Y, BuiltWorld->GetHeightAt(Location));
}

void ALandforgeTerrain::AddCollisionSource(AActor* Source)
{
	CollisionSources.AddUnique(TWeakObjectPtr<AActor>(Source));
}

void ALandforgeTerrain::RemoveCollisionSource(AActor* Source)
{
	CollisionSources.Remove(TWeakObjectPtr<AActor>(Source));
}

TArray<FVector> ALandforgeTerrain::GatherCollisionSources()
{
	CollisionSources.RemoveAll([](const TWeakObjectPtr<AActor>& Source) { return !Source.IsValid(); });
	TArray<FVector> Locations;
	for (const TWeakObjectPtr<AActor>& Source : CollisionSources)
	{
		Locations.Add(Source->GetActorLocation());
	}
	if (CollisionMode != ELandforgeCollision::AroundSources)
	{
		for (TActorIterator<APawn> Pawn(GetWorld()); Pawn; ++Pawn)
		{
			Locations.Add(Pawn->GetActorLocation());
		}
	}
	return Locations;
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeTerrain.h"

#include "Components/SceneComponent.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/Pawn.h"
#include "LandforgeBake.h"
#include "LandforgeModule.h"
#include "LandforgeWorld.h"
#include "Materials/MaterialInterface.h"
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
	StopWork();
	Demolish();
	Candidate = nullptr;
	BuiltWorld = nullptr;
	BuiltSource = FLandforgeWorldSource();
	// A streamed level may begin play again.
	FollowedRevision = 0;
	bAwaitingWorld = false;
	Super::EndPlay(EndPlayReason);
}

void ALandforgeTerrain::Raise(ULandforgeWorld& NewWorld)
{
	Demolish();
	BuiltWorld = &NewWorld;
	BuiltWorld->Origin = GetActorLocation();
	Builder = MakeShared<FLandforgeTerrainBuilder>(*this, NewWorld);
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

void ALandforgeTerrain::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	if (!HasAuthority() && WorldSource.Revision != FollowedRevision && HasWholeSource())
	{
		FollowServer();
	}
	PollBake();
	PollLoad();
	AdoptCandidate();
	if (!Builder.IsValid())
	{
		return;
	}
	Builder->Update(GatherCollisionSources(), DeltaSeconds, (bGroundReady ? FrameBudgetMs : LoadingBudgetMs) / 1000.0);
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
	const FVector Ground(Location.X, Location.Y, BuiltWorld->GetHeightAt(Location));
	Builder->Hold(Ground);
	return Ground;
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
		// A source has collision under it from any height, for its traces.
		const FVector Location = Source->GetActorLocation();
		Locations.Add(FVector(Location.X, Location.Y, BuiltWorld->GetBounds().Min.Z));
	}
	if (CollisionMode != ELandforgeCollisionMode::AroundSources)
	{
		for (TActorIterator<APawn> Pawn(GetWorld()); Pawn; ++Pawn)
		{
			constexpr double LookAheadSeconds = 1.0;
			const double Fall = FMath::Max(-Pawn->GetVelocity().Z, 0.0) * LookAheadSeconds;
			Locations.Add(Pawn->GetActorLocation() - FVector(0.0, 0.0, Fall));
		}
	}
	return Locations;
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeStreamedTerrain.h"

#include "Components/SceneComponent.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "HAL/PlatformTime.h"
#include "LandforgeBake.h"
#include "LandforgeRecipe.h"
#include "LandforgeWorld.h"
#include "Materials/MaterialInterface.h"
#include "Net/UnrealNetwork.h"
#include "ProceduralMeshComponent.h"
#include "SceneTypes.h"
#include "Terrain/LandforgeStreamedCollision.h"
#include "Terrain/LandforgeStreamedSurface.h"
#include "UObject/ConstructorHelpers.h"

ALandforgeStreamedTerrain::ALandforgeStreamedTerrain()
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

void ALandforgeStreamedTerrain::GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const
{
	Super::GetLifetimeReplicatedProps(OutLifetimeProps);
	DOREPLIFETIME(ALandforgeStreamedTerrain, StreamSource);
	DOREPLIFETIME(ALandforgeStreamedTerrain, Edits);
}

void ALandforgeStreamedTerrain::BeginPlay()
{
	bPlaying = true;
	// A Blueprint's Begin Play runs in here, and may set the seed.
	Super::BeginPlay();
	if (HasAuthority())
	{
		StartStream();
	}
}

void ALandforgeStreamedTerrain::EndPlay(const EEndPlayReason::Type EndPlayReason)
{
	Surface.Reset();
	Collision.Reset();
	Stream.Reset();
	while (!Meshes.IsEmpty())
	{
		DestroyMesh(Meshes.Pop().Get());
	}
	// A streamed level may begin play again, and then has its edits still.
	AskedWorld = nullptr;
	FollowedEditCount = 0;
	bPlaying = false;
	bGroundReady = false;
	bFailed = false;
	Super::EndPlay(EndPlayReason);
}

void ALandforgeStreamedTerrain::StartStream()
{
	// Not a setting, so that a chunk is the same ground on every machine.
	const TCHAR* const WindowSize = TEXT("64");
	if (Stream.IsValid() || bFailed)
	{
		return;
	}
	if (HasAuthority())
	{
		StreamSource.Recipe = Recipe;
		StreamSource.Seed = Seed;
		StreamSource.CellCm = CellSize;
	}
	if (!StreamSource.Recipe)
	{
		Fail(TEXT("it has no recipe"));
		return;
	}
	FLandforgeBakeRequest Request = StreamSource.Recipe->ToBakeRequest();
	Request.SetSeed(StreamSource.Seed);
	Request.Overrides.Add(TEXT("size"), WindowSize);
	Request.Overrides.Add(TEXT("cell_m"), FString::Printf(TEXT("%de-2"), StreamSource.CellCm));
	const TSharedPtr<FLandforgeStream> Started = MakeShared<FLandforgeStream>(GetActorLocation());
	FString Reason;
	if (!Started->Start(Request, BakeThreads, MaxChunks, Reason))
	{
		Fail(Reason);
		return;
	}
	if (HasAuthority())
	{
		StreamSource.Fingerprint = Started->GetFingerprint();
		StreamSource.Checksum = StreamSource.ComputeChecksum();
		ForceNetUpdate();
	}
	if (StreamSource.Fingerprint != Started->GetFingerprint())
	{
		Fail(TEXT("the server has another recipe or another generator, so probably another version of the game"));
		return;
	}
	Stream = Started;
	Surface = MakeShared<FLandforgeStreamedSurface>(*this);
	Collision = MakeShared<FLandforgeStreamedCollision>(*this);
	FollowServersEdits();
}

void ALandforgeStreamedTerrain::Fail(const FString& Reason)
{
	UE_LOG(LogLandforge, Error, TEXT("%s streams no ground: %s"), *GetName(), *Reason);
	bFailed = true;
	OnFailed.Broadcast(Reason);
}

void ALandforgeStreamedTerrain::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	if (!HasAuthority() && StreamSource.Recipe && StreamSource.Checksum == StreamSource.ComputeChecksum())
	{
		StartStream();
	}
	FollowServersEdits();
	if (!Stream.IsValid() || bFailed)
	{
		return;
	}
	const double Deadline = FPlatformTime::Seconds() + (bGroundReady ? FrameBudgetMs : LoadingBudgetMs) / 1000.0;
	TArray<LfViewer> Viewers;
	GatherViewers(DeltaSeconds, Viewers);
	FString Reason;
	if (!Stream->Update(Viewers, Reason))
	{
		Fail(Reason);
		return;
	}
	const bool bSolid = Collision->Update(*Stream, Viewers, Deadline);
	const bool bShown = Surface->Update(*Stream, Deadline);
	if (!bGroundReady && bSolid && bShown && Stream->IsComplete())
	{
		bGroundReady = true;
		OnGroundReady.Broadcast();
	}
}

void ALandforgeStreamedTerrain::GatherViewers(float DeltaSeconds, TArray<LfViewer>& OutViewers)
{
	const auto Add = [this, &OutViewers](const FVector& Location, const FVector& Velocity, bool bSees)
	{
		// An actor that physics has thrown this far needs no ground, and the library would refuse it.
		constexpr double FarCm = 1.0e10;
		if (Location.ContainsNaN() || Velocity.ContainsNaN() || (Location - Stream->GetOrigin()).Size() >= FarCm || Velocity.Size() >= FarCm)
		{
			return;
		}
		LfViewer Viewer = {};
		Viewer.at = Stream->ToPoint(Location);
		Viewer.velocity_m_s[0] = Velocity.X / Landforge::CmPerM;
		Viewer.velocity_m_s[1] = Velocity.Y / Landforge::CmPerM;
		Viewer.height_m = bSees ? Surface->GetAltitude(*Stream, Location) / Landforge::CmPerM : 0.0;
		(bSees ? Viewer.detail_m : Viewer.solid_m) = FMath::Clamp(bSees ? FullDetailDistance : CollisionRadius, 100.0, FarCm) / Landforge::CmPerM;
		OutViewers.Add(Viewer);
	};

	for (TActorIterator<APlayerController> Player(GetWorld()); Player; ++Player)
	{
		if (Player->IsLocalController() && GetNetMode() != NM_DedicatedServer)
		{
			FVector Location = FVector::ZeroVector;
			FRotator Rotation = FRotator::ZeroRotator;
			Player->GetPlayerViewPoint(Location, Rotation);
			Add(Location, FVector::ZeroVector, true);
		}
	}
	for (TActorIterator<APawn> Pawn(GetWorld()); bCollidesAroundPawns && Pawn; ++Pawn)
	{
		Add(Pawn->GetActorLocation(), Pawn->GetVelocity(), false);
	}
	CollisionSources.RemoveAll([](const TWeakObjectPtr<AActor>& Source) { return !Source.IsValid(); });
	for (const TWeakObjectPtr<AActor>& Source : CollisionSources)
	{
		Add(Source->GetActorLocation(), Source->GetVelocity(), false);
	}
	for (FVector& Held : Holds)
	{
		Add(Held, FVector::ZeroVector, false);
		Held.Z -= DeltaSeconds;
	}
	Holds.RemoveAll([](const FVector& Held) { return Held.Z <= 0.0; });
}

bool ALandforgeStreamedTerrain::IsGroundReady() const
{
	return bGroundReady;
}

ULandforgeWorld* ALandforgeStreamedTerrain::GetWorldAround(FVector Location)
{
	const FLandforgeChunk Found = Stream.IsValid() ? Stream->WaitAt(Stream->ToPoint(Location)) : FLandforgeChunk();
	if (!Found.Window.IsValid())
	{
		return nullptr;
	}
	if (!AskedWorld || AskedChunkId != Found.Chunk.id)
	{
		AskedChunkId = Found.Chunk.id;
		AskedWorld = ULandforgeWorld::Create(Found.Window);
		AskedWorld->Origin = Found.Corner;
	}
	return AskedWorld;
}

FVector ALandforgeStreamedTerrain::PrepareGroundAt(FVector Location)
{
	constexpr double HoldSeconds = 5.0;
	const FLandforgeChunk Found = Stream.IsValid() ? Stream->WaitAt(Stream->ToPoint(Location)) : FLandforgeChunk();
	if (!Found.Window.IsValid())
	{
		UE_LOG(LogLandforge, Warning, TEXT("%s has no ground yet; wait for On Ground Ready"), *GetName());
		return Location;
	}
	Collision->Require(Found);
	Holds.Add(FVector(Location.X, Location.Y, HoldSeconds));
	return FVector(Location.X, Location.Y, Found.GetHeightAt(Location));
}

void ALandforgeStreamedTerrain::AddCollisionSource(AActor* Source)
{
	CollisionSources.AddUnique(TWeakObjectPtr<AActor>(Source));
}

void ALandforgeStreamedTerrain::RemoveCollisionSource(AActor* Source)
{
	CollisionSources.Remove(TWeakObjectPtr<AActor>(Source));
}

UProceduralMeshComponent* ALandforgeStreamedTerrain::MakeMesh(const FVector& Location, bool bCollides)
{
	UClass* Class = UProceduralMeshComponent::StaticClass();
	UProceduralMeshComponent* Mesh = NewObject<UProceduralMeshComponent>(this, Class, MakeUniqueObjectName(this, Class), RF_Transient);
	Meshes.Add(Mesh);
	Mesh->SetupAttachment(GetRootComponent());
	Mesh->SetAbsolute(true, true, true);
	// The engine draws and collides with floats, measured from the component.
	Mesh->SetRelativeLocation(Location);
	// On a movable floor, characters would replicate their positions relative to it.
	Mesh->SetMobility(EComponentMobility::Stationary);
	Mesh->SetGenerateOverlapEvents(false);
	Mesh->SetCollisionProfileName(bCollides ? CollisionProfile : FName(TEXT("NoCollision")));
	Mesh->SetCanEverAffectNavigation(bCollides && bAffectsNavigation);
	// Otherwise it counts as deforming, and the virtual shadow maps over it are drawn anew in each frame.
	Mesh->ShadowCacheInvalidationBehavior = EShadowCacheInvalidationBehavior::Static;
	return Mesh;
}

void ALandforgeStreamedTerrain::DestroyMesh(UProceduralMeshComponent* Mesh)
{
	if (!IsValid(Mesh))
	{
		return;
	}
	Meshes.RemoveAll([Mesh](const TObjectPtr<UProceduralMeshComponent>& Each) { return Each.Get() == Mesh; });
	if (Mesh->IsRegistered())
	{
		Mesh->UnregisterComponent();
	}
	// This abandons a cook that is under way, and frees the vertices long before the garbage collector would.
	Mesh->bUseAsyncCooking = false;
	Mesh->ClearAllMeshSections();
	Mesh->DestroyComponent();
}

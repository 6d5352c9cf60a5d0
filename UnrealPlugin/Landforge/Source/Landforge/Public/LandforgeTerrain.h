// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "LandforgeTerrainTypes.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "LandforgeTerrain.generated.h"

class FLandforgeBake;
class FLandforgeLoad;
class FLandforgeTerrainBuilder;
class ULandforgeWorld;
class UMaterialInterface;
class UPrimitiveComponent;
struct FLandforgeBakeRequest;

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FLandforgeGroundReadyEvent);
DECLARE_DYNAMIC_MULTICAST_DELEGATE(FLandforgeWorldWaitingEvent);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FLandforgeTerrainFailedEvent, const FString&, Message);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_TwoParams(FLandforgeMismatchEvent, const FString&, ServerHash, const FString&, LocalHash);

/**
 * Ground for a running game, where a landscape cannot be made: meshes, water, scatter and collision, built over several
 * frames. The actor's location is the map's north-west corner at sea level; its rotation and scale are ignored.
 * Clients bake the server's recipe for themselves, and build it once the hashes agree.
 */
UCLASS()
class LANDFORGE_API ALandforgeTerrain : public AActor
{
	GENERATED_BODY()

public:
	ALandforgeTerrain();

	/** Loads World Asset, or else starts to bake Recipe with Seed. The old ground stays until the new world is there. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Landforge|Terrain")
	void Generate();

	/** Builds a world from a Bake World node or a saved game. On a client it saves the bake, if the hashes agree. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Terrain")
	void SetBakedWorld(ULandforgeWorld* NewWorld);

	/** With Hold New Worlds: replaces the ground on every machine, now or as soon as the new world is there. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Landforge|Terrain")
	void BuildWaitingWorld();

	/** The world that stands here, for queries. None until there is one. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Terrain")
	ULandforgeWorld* GetBakedWorld() const;

	/** Whether On Ground Ready has fired for the newest world. Ask it first if you bind that event late. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Terrain")
	bool IsGroundReady() const;

	/** From 0 to 1, through the bake and the first build, for a loading screen. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Terrain")
	float GetProgress() const;

	/** Builds the collision at a location now, holds it for five seconds, and gives the point on the ground. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Terrain", meta = (ReturnDisplayName = "Ground Location"))
	FVector PrepareGroundAt(FVector Location);

	/** Keeps collision under an actor on this machine, however high it is, until it is removed or destroyed. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Terrain")
	void AddCollisionSource(AActor* Source);

	UFUNCTION(BlueprintCallable, Category = "Landforge|Terrain")
	void RemoveCollisionSource(AActor* Source);

	/** The ground can be seen and spawned on. Fires on each machine, once for each world. */
	UPROPERTY(BlueprintAssignable, Category = "Landforge|Terrain")
	FLandforgeGroundReadyEvent OnGroundReady;

	/** With Hold New Worlds: this machine has the new world, and keeps the old ground until Build Waiting World. */
	UPROPERTY(BlueprintAssignable, Category = "Landforge|Terrain")
	FLandforgeWorldWaitingEvent OnWorldWaiting;

	/** The world could not be baked or loaded, here or on the server. The old ground stays. */
	UPROPERTY(BlueprintAssignable, Category = "Landforge|Terrain")
	FLandforgeTerrainFailedEvent OnFailed;

	/** This client's world is not the server's, and is not built. Usually the two have different versions of the game. */
	UPROPERTY(BlueprintAssignable, Category = "Landforge|Terrain")
	FLandforgeMismatchEvent OnMismatch;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|World", meta = (ExposeOnSpawn = "true"))
	TObjectPtr<ULandforgeRecipe> Recipe;

	/** Below 0 keeps the recipe's own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|World", meta = (ExposeOnSpawn = "true"))
	int64 Seed = -1;

	/** If set, it is loaded and nothing is baked. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|World", meta = (ExposeOnSpawn = "true"))
	TObjectPtr<ULandforgeWorldAsset> WorldAsset;

	/** Calls Generate as play begins, if there is a recipe or an asset. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|World", meta = (ExposeOnSpawn = "true"))
	bool bGenerateOnBeginPlay = true;

	/** A world that would replace another waits for Build Waiting World, so that slower clients can catch up. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|World")
	bool bHoldNewWorlds = false;

	/** Gets the layers' blended colour as vertex colour, and the weights of the first six in UV1 to UV3. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Look")
	TObjectPtr<UMaterialInterface> Material;

	/** Puts the first four layers' weights in the vertex colour instead, and the next six in UV1 to UV3. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Look")
	bool bWeightsInVertexColor = false;

	/** Gets the water's velocity in UV1, in metres a second. None leaves the water out. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Look")
	TObjectPtr<UMaterialInterface> WaterMaterial;

	/** How far the sea reaches beyond the map. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Look", meta = (ClampMin = "0", Units = "cm"))
	double SeaMargin = 5000000.0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Look")
	TArray<FLandforgeScatterMesh> ScatterMeshes;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Collision")
	ELandforgeCollisionMode CollisionMode = ELandforgeCollisionMode::AroundPawns;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Collision", meta = (ClampMin = "0", Units = "cm"))
	double CollisionRadius = 20000.0;

	/** The project's Runtime Generation of navigation meshes must be Dynamic. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Collision")
	bool bAffectsNavigation = true;

	/** Cells along the side of a drawn chunk. Larger chunks take fewer draw calls, and longer to build. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Performance", meta = (ClampMin = "16", ClampMax = "512"))
	int32 ChunkCells = 128;

	/** Every vertex is drawn within this many cells of the camera. The detail halves at each doubling of the distance. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Performance", meta = (ClampMin = "1"))
	int32 FullDetailCells = 192;

	/** Time for building in each frame until the ground is ready. One piece is always built. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Performance", meta = (ClampMin = "0", Units = "ms"))
	float LoadingBudgetMs = 20.0f;

	/** The same afterwards. Collision right under an actor never waits. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Performance", meta = (ClampMin = "0", Units = "ms"))
	float FrameBudgetMs = 2.0f;

	virtual void Tick(float DeltaSeconds) override;
	virtual void GetLifetimeReplicatedProps(TArray<FLifetimeProperty>& OutLifetimeProps) const override;

protected:
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type EndPlayReason) override;

private:
	friend class FLandforgeTerrainPart;

	void Announce(ULandforgeWorldAsset* FromAsset, const FString& Toml, int64 UsedSeed, const TArray<FString>& ImageKeys);
	void SendSource();
	bool HasWholeSource() const;
	void FollowServer();
	void AbandonNewWorld();
	void StartBake(const FLandforgeBakeRequest& Request);
	void Load(const ULandforgeWorldAsset& FromAsset);
	void StopWork();
	bool IsWorking() const;
	void PollBake();
	void PollLoad();
	void AdoptCandidate();
	void Fail(const FString& Reason);

	void Raise(ULandforgeWorld& NewWorld);
	void Demolish();
	TArray<FVector> GatherCollisionSources();

	UPROPERTY(Replicated)
	FLandforgeWorldSource WorldSource;

	/** Of the built world. A server goes back to it if a new world fails, and its clients know it by its revision. */
	UPROPERTY(Transient)
	FLandforgeWorldSource BuiltSource;

	/** A world that is not built yet. On a client it waits here for the server's hash. */
	UPROPERTY(Transient)
	TObjectPtr<ULandforgeWorld> Candidate;

	UPROPERTY(Transient)
	TObjectPtr<ULandforgeWorld> BuiltWorld;

	/** They outlive a world, because the network knows them by name. */
	UPROPERTY(Transient)
	TMap<FName, TObjectPtr<UPrimitiveComponent>> PartComponents;

	TSharedPtr<FLandforgeBake> RunningBake;
	TSharedPtr<FLandforgeLoad> RunningLoad;
	TSharedPtr<FLandforgeTerrainBuilder> Builder;
	TArray<TWeakObjectPtr<AActor>> CollisionSources;
	int32 LastRevision = 0;
	int32 FollowedRevision = 0;

	/** The last one for which On World Waiting fired. */
	int32 WaitingRevision = 0;
	bool bGroundReady = false;

	/** From when a new world is asked for until it is built. */
	bool bAwaitingWorld = false;
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "LandforgeOutcome.h"
#include "LandforgeStreamedTerrainTypes.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "LandforgeStreamedTerrain.generated.h"

class FLandforgeStream;
class FLandforgeStreamedCollision;
class FLandforgeStreamedSurface;
class ULandforgeWorld;
class UMaterialInterface;
class UProceduralMeshComponent;
struct LfViewer;

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FLandforgeStreamReadyEvent);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FLandforgeStreamFailedEvent, const FString&, Message);

/**
 * Ground of any extent, baked round the cameras and the pawns while the game runs, which players can change. The actor's
 * location is the world's north-west corner at sea level; its rotation and scale are ignored.
 */
UCLASS()
class LANDFORGE_API ALandforgeStreamedTerrain : public AActor
{
	GENERATED_BODY()

public:
	ALandforgeStreamedTerrain();

	/** Whether On Ground Ready has fired. Ask it first if you bind that event late. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Terrain")
	bool IsGroundReady() const;

	/** The finest chunk at a location, with every edit so far, for queries within it. It waits if that is not baked yet. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Terrain")
	ULandforgeWorld* GetWorldAround(FVector Location);

	/** Builds the collision at a location now, holds it for five seconds, and gives the point on the ground. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Terrain", meta = (ReturnDisplayName = "Ground Location"))
	FVector PrepareGroundAt(FVector Location);

	/** Keeps collision under an actor on this machine, until it is removed or destroyed. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Terrain")
	void AddCollisionSource(AActor* Source);

	UFUNCTION(BlueprintCallable, Category = "Landforge|Terrain")
	void RemoveCollisionSource(AActor* Source);

	/** Heaps a hill, whose foot is Radius from the location. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Landforge|Edits")
	FLandforgeOutcome RaiseGround(FVector Location, double Radius = 1000.0, double Height = 300.0);

	/** Digs a hollow, whose rim is Radius from the location. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Landforge|Edits", meta = (Keywords = "dig crater"))
	FLandforgeOutcome LowerGround(FVector Location, double Radius = 1000.0, double Depth = 300.0);

	/** Makes a disc level at the location's own Z, and grades the sides round it. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Landforge|Edits", meta = (Keywords = "flatten"))
	FLandforgeOutcome LevelGround(FVector Location, double Radius = 1000.0);

	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Landforge|Edits")
	FLandforgeOutcome SmoothGround(FVector Location, double Radius = 1000.0);

	/** Layer is one of the recipe's. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Landforge|Edits")
	FLandforgeOutcome PaintGround(FVector Location, const FString& Layer, double Radius = 1000.0);

	/** All that were made in play, for a saved game. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Edits")
	TArray<FLandforgeGroundEdit> GetEdits() const;

	/** Adds those of a saved game, once play has begun: all of them, or on a failure none. */
	UFUNCTION(BlueprintCallable, BlueprintAuthorityOnly, Category = "Landforge|Edits")
	FLandforgeOutcome AddEdits(const TArray<FLandforgeGroundEdit>& NewEdits);

	/** The ground round every camera and pawn can be seen and stood on. Fires once on each machine. */
	UPROPERTY(BlueprintAssignable, Category = "Landforge|Terrain")
	FLandforgeStreamReadyEvent OnGroundReady;

	/** No more ground will be made on this machine. What stands, stays. */
	UPROPERTY(BlueprintAssignable, Category = "Landforge|Terrain")
	FLandforgeStreamFailedEvent OnFailed;

	/** Its size, cell and window play no part. It is read as play begins, and so are the seed and the cell. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|World", meta = (ExposeOnSpawn = "true"))
	TObjectPtr<ULandforgeRecipe> Recipe;

	/** Below 0 keeps the recipe's own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|World", meta = (ExposeOnSpawn = "true"))
	int64 Seed = -1;

	/** Between the vertices of the finest ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|World", meta = (ExposeOnSpawn = "true", ClampMin = "10", Units = "cm"))
	int32 CellSize = 100;

	/** Gets the layers' blended colour as vertex colour, and the weights of the first six in UV1 to UV3. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Look")
	TObjectPtr<UMaterialInterface> Material;

	/** Puts the first four layers' weights in the vertex colour instead, and the next six in UV1 to UV3. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Look")
	bool bWeightsInVertexColor = false;

	/** Gets the water's velocity in UV1, in metres a second. None leaves the water out. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Look")
	TObjectPtr<UMaterialInterface> WaterMaterial;

	/** The finest ground is drawn within this of a camera. The cell doubles at each doubling of the distance. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Look", meta = (ClampMin = "100", Units = "cm"))
	double FullDetailDistance = 8000.0;

	/** Without it, only the actors given to Add Collision Source have ground under them. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Collision")
	bool bCollidesAroundPawns = true;

	/** Round each pawn and source, and along the next three seconds of its path. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Collision", meta = (ClampMin = "1000", Units = "cm"))
	double CollisionRadius = 5000.0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Collision")
	FName CollisionProfile = TEXT("BlockAll");

	/** The project's Runtime Generation of navigation meshes must be Dynamic. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Collision")
	bool bAffectsNavigation = true;

	/** Bounds the memory and the draw calls. Where it is too few, the ground is drawn coarser. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Performance", meta = (ClampMin = "64", ClampMax = "65536"))
	int32 MaxChunks = 512;

	/** 0 is one for each core. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Performance", meta = (ClampMin = "0", ClampMax = "1024"))
	int32 BakeThreads = 2;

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
	friend class FLandforgeStreamedCollision;
	friend class FLandforgeStreamedSurface;

	void StartStream();
	void Fail(const FString& Reason);
	void GatherViewers(float DeltaSeconds, TArray<LfViewer>& OutViewers);

	FLandforgeOutcome AddEdit(uint8 Kind, const FVector& Location, double Radius, double Height, const FString& Layer);
	void FollowServersEdits();

	/** Not registered yet. */
	UProceduralMeshComponent* MakeMesh(const FVector& Location, bool bCollides);
	void DestroyMesh(UProceduralMeshComponent* Mesh);

	UPROPERTY(Replicated)
	FLandforgeStreamSource StreamSource;

	UPROPERTY(Replicated)
	TArray<FLandforgeGroundEdit> Edits;

	UPROPERTY(Transient)
	TArray<TObjectPtr<UProceduralMeshComponent>> Meshes;

	/** The last answer of Get World Around. */
	UPROPERTY(Transient)
	TObjectPtr<ULandforgeWorld> AskedWorld;

	TSharedPtr<FLandforgeStream> Stream;
	TSharedPtr<FLandforgeStreamedSurface> Surface;
	TSharedPtr<FLandforgeStreamedCollision> Collision;
	TArray<TWeakObjectPtr<AActor>> CollisionSources;

	/** The X and Y of Prepare Ground At's locations, with the seconds that each has left as Z. */
	TArray<FVector> Holds;
	uint64 AskedChunkId = 0;
	int32 FollowedEditCount = 0;

	/** Also during Begin Play. */
	bool bPlaying = false;
	bool bGroundReady = false;
	bool bFailed = false;
};

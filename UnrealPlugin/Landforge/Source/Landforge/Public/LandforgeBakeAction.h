// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintAsyncActionBase.h"
#include "LandforgeBake.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "LandforgeBakeAction.generated.h"

class ULandforgeRecipe;
class ULandforgeWorld;
class UWorld;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_ThreeParams(FLandforgeBakePin, ULandforgeWorld*, BakedWorld, float, Progress, const FString&, Message);

/** The Bake World node. Exactly one of Completed, Failed and Cancelled fires, unless its level goes away first. */
UCLASS(BlueprintType, meta = (ExposedAsyncProxy = "Task"))
class LANDFORGE_API ULandforgeBakeAction : public UBlueprintAsyncActionBase
{
	GENERATED_BODY()

public:
	/** Bakes a world in the background. A seed below 0 keeps the recipe's own. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Bake", meta = (BlueprintInternalUseOnly = "true", WorldContext = "WorldContextObject"))
	static ULandforgeBakeAction* BakeWorld(UObject* WorldContextObject, ULandforgeRecipe* Recipe, int64 Seed = -1);

	/** Bakes a recipe that is given as text, which may be as short as: preset = "island". It cannot name files. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Bake", meta = (BlueprintInternalUseOnly = "true", WorldContext = "WorldContextObject"))
	static ULandforgeBakeAction* BakeWorldFromText(UObject* WorldContextObject, const FString& RecipeToml, int64 Seed = -1);

	/** Makes a copy of a world with the layers and names of a recipe, without eroding it again. A stored world needs its masks. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Bake", meta = (BlueprintInternalUseOnly = "true", WorldContext = "WorldContextObject"))
	static ULandforgeBakeAction* RepaintWorld(UObject* WorldContextObject, ULandforgeWorld* Ground, ULandforgeRecipe* Recipe);

	/** The threads that later bakes take; 0 is one for each core. Until it is called a game keeps two cores. No world changes. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Bake")
	static void SetMaxBakeThreads(int32 Threads);

	UFUNCTION(BlueprintCallable, Category = "Landforge|Bake")
	void Cancel();

	virtual void Activate() override;

	/** On each frame in which the bake has moved on. Progress runs from 0 to 1, and Message names the stage. */
	UPROPERTY(BlueprintAssignable, Category = "Landforge|Bake")
	FLandforgeBakePin OnProgress;

	/** Keep Baked World in a variable, or hand it to a terrain. */
	UPROPERTY(BlueprintAssignable, Category = "Landforge|Bake")
	FLandforgeBakePin OnCompleted;

	/** Message says why. */
	UPROPERTY(BlueprintAssignable, Category = "Landforge|Bake")
	FLandforgeBakePin OnFailed;

	UPROPERTY(BlueprintAssignable, Category = "Landforge|Bake")
	FLandforgeBakePin OnCancelled;

private:
	static ULandforgeBakeAction* Create(const UObject* WorldContextObject, FLandforgeBakeRequest InRequest, int64 Seed);

	/** False when there is nothing more to watch. */
	bool Watch(float DeltaSeconds);
	void Release();

	FLandforgeBakeRequest Request;
	TSharedPtr<FLandforgeBake> RunningBake;
	TWeakObjectPtr<UWorld> CallerLevel;
	FVector Origin = FVector::ZeroVector;
	bool bHasCallerLevel = false;

	/** Why it cannot start, if it cannot. */
	FString Refusal;
	bool bActivated = false;
	bool bCancelRequested = false;
	float ReportedFraction = -1.0f;
};

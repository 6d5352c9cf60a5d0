// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "LandforgeRecipeSettings.h"
#include "LandforgeSketch.generated.h"

class UBoxComponent;
class ULandforgeRecipe;
class USplineComponent;

UENUM(BlueprintType)
enum class ELandforgeSketchKind : uint8
{
	/** Along a line. */
	Range,
	/** Along a line, source first. */
	River,
	/** At the actor. */
	Volcano,
	/** Within an outline. */
	Lake,
	/** Level ground within an outline. */
	Site,
};

/** A shape in the level that bakes follow. Its place on the map replaces the points in its settings. */
UCLASS(Abstract)
class LANDFORGEAUTHORING_API ALandforgeSketch : public AActor
{
	GENERATED_BODY()

public:
	ALandforgeSketch();

	/** Adds the shapes that are loaded and meant for the recipe, in an order that depends only on their names. */
	static void AddAll(UWorld* World, const ULandforgeRecipe* ForRecipe, const FTransform& MapToLevel, FLandforgeRecipeSketch& Out);

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	ELandforgeSketchKind Kind = ELandforgeSketchKind::Range;

	/** With none, every recipe that is baked in this level follows the shape. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	TObjectPtr<ULandforgeRecipe> Recipe;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "Kind == ELandforgeSketchKind::Range", EditConditionHides))
	FLandforgeRecipeSketchRange Range;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "Kind == ELandforgeSketchKind::River", EditConditionHides))
	FLandforgeRecipeSketchRiver River;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "Kind == ELandforgeSketchKind::Volcano", EditConditionHides))
	FLandforgeRecipeSketchVolcano Volcano;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "Kind == ELandforgeSketchKind::Lake", EditConditionHides))
	FLandforgeRecipeSketchLake Lake;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge", meta = (EditCondition = "Kind == ELandforgeSketchKind::Site", EditConditionHides))
	FLandforgeRecipeSketchSite Site;

protected:
	/** Its line or outline, in the level. */
	virtual TArray<FVector> GetShapePoints() const;
};

/** Draws a range, a river, or the outline of a lake or a level site. */
UCLASS()
class LANDFORGEAUTHORING_API ALandforgeSketchSpline : public ALandforgeSketch
{
	GENERATED_BODY()

public:
	ALandforgeSketchSpline();

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Landforge")
	TObjectPtr<USplineComponent> Spline;

protected:
	virtual TArray<FVector> GetShapePoints() const override;
};

/** Marks a level site, a lake or a volcano with a box. A range or a river runs along its X axis. */
UCLASS()
class LANDFORGEAUTHORING_API ALandforgeSketchVolume : public ALandforgeSketch
{
	GENERATED_BODY()

public:
	ALandforgeSketchVolume();

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Landforge")
	TObjectPtr<UBoxComponent> Box;

protected:
	virtual TArray<FVector> GetShapePoints() const override;
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "Blueprint/UserWidget.h"
#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "Fonts/SlateFontInfo.h"
#include "LandforgeTrackerTypes.h"
#include "Rendering/RenderingCommon.h"
#include "Styling/SlateBrush.h"
#include "LandforgeTrackerWidget.generated.h"

class AActor;
class APlayerController;
class ULandforgeTracker;
class ULandforgeWorld;
class UTexture2D;

/**
 * Draws a tracker's contacts over its player's view: all icons as one mesh, and the labels that fit on one layer above.
 * It needs no asset, and must fill the player's screen. Sizes and positions are in Slate units.
 */
UCLASS(BlueprintType, Blueprintable)
class LANDFORGE_API ULandforgeTrackerWidget : public UUserWidget
{
	GENERATED_BODY()

public:
	ULandforgeTrackerWidget(const FObjectInitializer& ObjectInitializer);

	/** Makes a tracker widget and adds it to a local player's screen. For any other controller it returns nothing. */
	UFUNCTION(BlueprintCallable, Category = "Landforge|Tracker")
	static ULandforgeTrackerWidget* ShowTracker(APlayerController* Player, int32 ZOrder = 0);

	/** Give it the contacts. The widget updates it in every frame. */
	UFUNCTION(BlueprintPure, Category = "Landforge|Tracker")
	ULandforgeTracker* GetTracker();

	/**
	 * The visible icon under the mouse.
	 * @param Actor Set if the contact is an actor's.
	 */
	UFUNCTION(BlueprintPure, Category = "Landforge|Tracker", meta = (ReturnDisplayName = "Found"))
	bool GetIconUnderCursor(FLandforgeIcon& Icon, AActor*& Actor);

	/**
	 * The visible icon nearest to a touch, or to any other position.
	 * @param ViewportPixels As Get Input Touch State and the touch events give it.
	 * @param Radius In Slate units. A finger needs more than a mouse.
	 */
	UFUNCTION(BlueprintPure, Category = "Landforge|Tracker", meta = (ReturnDisplayName = "Found", Keywords = "touch pick"))
	bool GetIconAtPosition(FVector2D ViewportPixels, FLandforgeIcon& Icon, AActor*& Actor, double Radius = 32.0);

	/** A flat level, or a globe. Set it anew when the globe's origin moves. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FLandforgeSpace Space;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge")
	FLandforgeTrackerSettings Settings;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Icons", meta = (ClampMin = "1"))
	float IconSize = 28.0f;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Icons", meta = (ClampMin = "0"))
	float TrailWidth = 2.0f;

	/** Your own icons in place of the built-in ones: a grid of equal cells, each pointing up. Colours tint them. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Icons")
	TObjectPtr<UTexture2D> IconSheet = nullptr;

	/** The columns and rows of Icon Sheet. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Icons")
	FIntPoint IconSheetCells = FIntPoint(8, 1);

	/** The cell of Icon Sheet for edge arrows. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Icons")
	int32 EdgeArrowCell = 7;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Labels")
	bool bShowLabels = true;

	/** Without a font, labels are in the engine's own, outlined. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Labels")
	FSlateFontInfo LabelFont;

	/** Parts of the picture where no label may stand, such as those under other widgets. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Labels")
	TArray<FBox2D> KeepOut;

	/** If set, this baked world's ground hides icons, and carries the contacts that are On Ground. */
	UPROPERTY(Transient, BlueprintReadWrite, Category = "Landforge|Terrain")
	TObjectPtr<ULandforgeWorld> TerrainWorld = nullptr;

	/** Contacts and the camera count as at least this far above the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Terrain", meta = (Units = "cm"))
	double TerrainClearance = 200.0;

	/** The most lines of sight that one frame tests. The icons take turns. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Terrain", meta = (ClampMin = "1"))
	int32 TerrainTestsPerFrame = 1000;

	/** Whether anything with collision hides icons, in place of Terrain World. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Terrain")
	bool bHideBehindLevel = false;

	/** The most traces that one frame makes for that, and as many again for contacts that are On Ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Terrain", meta = (ClampMin = "1"))
	int32 TracesPerFrame = 100;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Landforge|Terrain")
	TEnumAsByte<ECollisionChannel> TraceChannel = ECC_Visibility;

protected:
	virtual void NativeConstruct() override;
	virtual void NativeTick(const FGeometry& MyGeometry, float InDeltaTime) override;
	virtual int32 NativePaint(const FPaintArgs& Args, const FGeometry& AllottedGeometry, const FSlateRect& MyCullingRect,
		FSlateWindowElementList& OutDrawElements, int32 LayerId, const FWidgetStyle& InWidgetStyle, bool bParentEnabled) const override;

private:
	void RefreshIconBrush();
	void MeasureLabels();
	void PaintTrails(const FGeometry& AllottedGeometry, FSlateWindowElementList& OutDrawElements, int32 LayerId, float Alpha) const;
	void PaintIcons(const FGeometry& AllottedGeometry, FSlateWindowElementList& OutDrawElements, int32 LayerId, float Alpha) const;
	void PaintLabels(const FGeometry& AllottedGeometry, FSlateWindowElementList& OutDrawElements, int32 LayerId, float Alpha) const;

	/** Draws the quads whose corners have been gathered, and forgets them. */
	void SubmitQuads(const FSlateBrush& Brush, FSlateWindowElementList& OutDrawElements, int32 LayerId) const;

	UPROPERTY(Transient)
	TObjectPtr<ULandforgeTracker> OwnTracker = nullptr;

	UPROPERTY(Transient)
	TObjectPtr<UTexture2D> BuiltInSheet = nullptr;

	UPROPERTY(Transient)
	FSlateBrush IconBrush;

	/** Of one white pixel. */
	UPROPERTY(Transient)
	FSlateBrush TrailBrush;

	/** What the labels were measured with. */
	UPROPERTY(Transient)
	FSlateFontInfo MeasuredFont;

	/** The size of a sample text in that font, and the icon size. When they change, so does every label's box. */
	FVector MeasuredSample = FVector::ZeroVector;
	int32 NextToMeasure = 0;
	int32 BuiltInCellSize = 0;

	/** The picture's top left corner in the widget. It is not 0 where the camera puts black bars round the picture. */
	FVector2f PictureCorner = FVector2f(0.0f, 0.0f);

	/** The Slate units that a pixel of the picture covers. */
	double UnitsPerPixel = 1.0;

	/** Kept between frames for their memory. */
	mutable TArray<FSlateVertex> IconVertices;
	mutable TArray<SlateIndex> IconIndices;
};

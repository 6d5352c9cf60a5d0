// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Styling/SlateBrush.h"
#include "UObject/WeakObjectPtrTemplates.h"
#include "Widgets/DeclarativeSyntaxSupport.h"
#include "Widgets/SCompoundWidget.h"

class ULandforgeTabState;

/** The preview, with the window's outline to drag. */
class SLandforgePicture : public SCompoundWidget
{
public:
	SLATE_BEGIN_ARGS(SLandforgePicture) {}
	SLATE_END_ARGS()

	void Construct(const FArguments& InArgs);

	virtual int32 OnPaint(const FPaintArgs& Args, const FGeometry& AllottedGeometry, const FSlateRect& MyCullingRect, FSlateWindowElementList& OutDrawElements,
		int32 LayerId, const FWidgetStyle& InWidgetStyle, bool bParentEnabled) const override;
	virtual FReply OnMouseButtonDown(const FGeometry& MyGeometry, const FPointerEvent& MouseEvent) override;
	virtual FReply OnMouseMove(const FGeometry& MyGeometry, const FPointerEvent& MouseEvent) override;
	virtual FReply OnMouseButtonUp(const FGeometry& MyGeometry, const FPointerEvent& MouseEvent) override;

private:
	/** Null until there is a picture. */
	const FSlateBrush* GetPictureBrush();
	void Drag(const FGeometry& MyGeometry, const FPointerEvent& MouseEvent, bool bDrop);

	TWeakObjectPtr<ULandforgeTabState> State;
	FSlateBrush PictureBrush;
};

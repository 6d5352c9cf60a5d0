#pragma once

#include "Layout/Geometry.h"
#include "Styling/WidgetStyle.h"

class FSlateWindowElementList;
class SWidget;

// Seen in: Epic API latest
class FPaintArgs
{
};
class FSlateRect
{
};

// Seen in: public callers
struct FPointerEvent
{
	FVector2D GetScreenSpacePosition() const { return StandInPosition; }
	FName GetEffectingButton() const { return u"LeftMouseButton"; }
	FVector2D StandInPosition;
};

// Seen in: Cesium
class FReply
{
public:
	static FReply Handled() { return {}; }
	static FReply Unhandled() { return {}; }
	FReply& CaptureMouse(const TSharedRef<SWidget>& Widget)
	{
		StandInCaptor = &Widget.Get();
		return *this;
	}
	FReply& ReleaseMouseCapture()
	{
		StandInCaptor = nullptr;
		return *this;
	}
	static inline const SWidget* StandInCaptor = nullptr;
};

// Seen in: Cesium. It is never drawn: it keeps what it was declared with, for tests to read and click.
class SWidget : public TSharedFromThis<SWidget>
{
public:
	virtual ~SWidget() = default;
	virtual int32 OnPaint(const FPaintArgs&, const FGeometry&, const FSlateRect&, FSlateWindowElementList&, int32 Layer, const FWidgetStyle&, bool) const
	{
		return Layer;
	}
	virtual FReply OnMouseButtonDown(const FGeometry&, const FPointerEvent&) { return {}; }
	virtual FReply OnMouseMove(const FGeometry&, const FPointerEvent&) { return {}; }
	virtual FReply OnMouseButtonUp(const FGeometry&, const FPointerEvent&) { return {}; }
	bool HasMouseCapture() const { return FReply::StandInCaptor == this; }
	struct FStandInState
	{
		TArray<TSharedRef<SWidget>> Children;
		TFunction<FText()> Text;
		TFunction<bool()> IsEnabled;
		TFunction<FReply()> OnClicked;
		TFunction<const struct FSlateBrush*()> Image;
	} StandInState;
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Tab/SLandforgePicture.h"

#include "Engine/Texture2D.h"
#include "InputCoreTypes.h"
#include "Rendering/DrawElements.h"
#include "Tab/LandforgeTabState.h"
#include "Widgets/Images/SImage.h"

void SLandforgePicture::Construct(const FArguments& InArgs)
{
	State = &ULandforgeTabState::Get();
	ChildSlot[SNew(SImage).Image_Lambda([this]() -> const FSlateBrush* { return GetPictureBrush(); })];
}

const FSlateBrush* SLandforgePicture::GetPictureBrush()
{
	UTexture2D* Picture = State.IsValid() ? State->GetPicture() : nullptr;
	if (Picture && PictureBrush.GetResourceObject() != Picture)
	{
		PictureBrush = FSlateBrush();
		PictureBrush.SetResourceObject(Picture);
		PictureBrush.ImageSize = FVector2f(static_cast<float>(Picture->GetSizeX()), static_cast<float>(Picture->GetSizeY()));
	}
	return Picture ? &PictureBrush : nullptr;
}

int32 SLandforgePicture::OnPaint(const FPaintArgs& Args, const FGeometry& AllottedGeometry, const FSlateRect& MyCullingRect,
	FSlateWindowElementList& OutDrawElements, int32 LayerId, const FWidgetStyle& InWidgetStyle, bool bParentEnabled) const
{
	const int32 Below = SCompoundWidget::OnPaint(Args, AllottedGeometry, MyCullingRect, OutDrawElements, LayerId, InWidgetStyle, bParentEnabled);
	const FBox2D Window = State.IsValid() ? State->GetWindowOnPicture() : FBox2D(ForceInit);
	if (!Window.bIsValid)
	{
		return Below;
	}
	const FVector2D Size = AllottedGeometry.GetLocalSize();
	const FVector2D Low = Window.Min * Size;
	const FVector2D High = Window.Max * Size;
	const TArray<FVector2D> Outline = {Low, FVector2D(High.X, Low.Y), High, FVector2D(Low.X, High.Y), Low};
	FSlateDrawElement::MakeLines(
		OutDrawElements, Below + 1, AllottedGeometry.ToPaintGeometry(), Outline, ESlateDrawEffect::None, FLinearColor::Red, true, 2.0f);
	return Below + 1;
}

void SLandforgePicture::Drag(const FGeometry& MyGeometry, const FPointerEvent& MouseEvent, bool bDrop)
{
	const FVector2D At = MyGeometry.AbsoluteToLocal(MouseEvent.GetScreenSpacePosition());
	const FVector2D Size = MyGeometry.GetLocalSize();
	if (State.IsValid() && Size.X > 0.0 && Size.Y > 0.0)
	{
		State->DragWindow(At / Size, bDrop);
	}
}

FReply SLandforgePicture::OnMouseButtonDown(const FGeometry& MyGeometry, const FPointerEvent& MouseEvent)
{
	if (MouseEvent.GetEffectingButton() != EKeys::LeftMouseButton)
	{
		return FReply::Unhandled();
	}
	Drag(MyGeometry, MouseEvent, false);
	return FReply::Handled().CaptureMouse(AsShared());
}

FReply SLandforgePicture::OnMouseMove(const FGeometry& MyGeometry, const FPointerEvent& MouseEvent)
{
	if (!HasMouseCapture())
	{
		return FReply::Unhandled();
	}
	Drag(MyGeometry, MouseEvent, false);
	return FReply::Handled();
}

FReply SLandforgePicture::OnMouseButtonUp(const FGeometry& MyGeometry, const FPointerEvent& MouseEvent)
{
	if (!HasMouseCapture())
	{
		return FReply::Unhandled();
	}
	Drag(MyGeometry, MouseEvent, true);
	return FReply::Handled().ReleaseMouseCapture();
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Engine/Texture2D.h"
#include "Framework/Application/SlateApplication.h"
#include "LandforgeTracker.h"
#include "LandforgeTrackerWidget.h"
#include "Rendering/DrawElements.h"
#include "Rendering/SlateRenderer.h"
#include "Tracker/LandforgeContactTable.h"

namespace Landforge::Tracker
{
/** Where Slate's indices have 16 bits, one mesh holds 16,384 quads. */
static constexpr int32 MaxMeshVertices = sizeof(SlateIndex) == 2 ? 65536 : 1 << 28;
}

int32 ULandforgeTrackerWidget::NativePaint(const FPaintArgs& Args, const FGeometry& AllottedGeometry, const FSlateRect& MyCullingRect,
	FSlateWindowElementList& OutDrawElements, int32 LayerId, const FWidgetStyle& InWidgetStyle, bool bParentEnabled) const
{
	const int32 Below = Super::NativePaint(Args, AllottedGeometry, MyCullingRect, OutDrawElements, LayerId, InWidgetStyle, bParentEnabled);
	if (!OwnTracker || !IconBrush.GetResourceObject())
	{
		return Below;
	}
	const float Alpha = FMath::Clamp(InWidgetStyle.GetColorAndOpacityTint().A, 0.0f, 1.0f);
	int32 Top = Below;
	if (TrailBrush.GetResourceObject())
	{
		PaintTrails(AllottedGeometry, OutDrawElements, ++Top, Alpha);
	}
	PaintIcons(AllottedGeometry, OutDrawElements, ++Top, Alpha);
	PaintLabels(AllottedGeometry, OutDrawElements, ++Top, Alpha);
	// Slate draws the outlines of text on its layer, and the letters on the next.
	return Top + 1;
}

void ULandforgeTrackerWidget::SubmitQuads(const FSlateBrush& Brush, FSlateWindowElementList& OutDrawElements, int32 LayerId) const
{
	IconIndices.Reset();
	for (int32 First = 0; First < IconVertices.Num(); First += 4)
	{
		for (const int32 Corner : {0, 1, 2, 0, 2, 3})
		{
			IconIndices.Add(static_cast<SlateIndex>(First + Corner));
		}
	}
	if (IconVertices.Num() > 0)
	{
		const FSlateResourceHandle Handle = FSlateApplication::Get().GetRenderer()->GetResourceHandle(Brush);
		FSlateDrawElement::MakeCustomVerts(OutDrawElements, LayerId, Handle, IconVertices, IconIndices, nullptr, 0, 0);
	}
	IconVertices.Reset();
}

void ULandforgeTrackerWidget::PaintTrails(const FGeometry& AllottedGeometry, FSlateWindowElementList& OutDrawElements, int32 LayerId, float Alpha) const
{
	const FSlateRenderTransform Transform = AllottedGeometry.GetAccumulatedRenderTransform();
	const FLandforgeContactTable& Known = OwnTracker->GetTable();
	for (const LfTrailSegment& Segment : Known.Trails)
	{
		const FVector2f From = PictureCorner + FVector2f(Segment.from_px[0], Segment.from_px[1]);
		const FVector2f To = PictureCorner + FVector2f(Segment.to_px[0], Segment.to_px[1]);
		const FVector2f Side = FVector2f(From.Y - To.Y, To.X - From.X) * (0.5f * TrailWidth / FMath::Max((To - From).Size(), UE_SMALL_NUMBER));
		const auto AddCorner = [&](const FVector2f& Position, float Age)
		{
			FColor Tint = Known.Details[static_cast<int32>(Segment.index)].Color;
			Tint.A = static_cast<uint8>(static_cast<float>(Tint.A) * Alpha * (1.0f - Age));
			IconVertices.Add(FSlateVertex::Make<ESlateVertexRounding::Disabled>(Transform, Position, FVector2f(0.5f, 0.5f), Tint));
		};
		AddCorner(From - Side, Segment.age[0]);
		AddCorner(To - Side, Segment.age[1]);
		AddCorner(To + Side, Segment.age[1]);
		AddCorner(From + Side, Segment.age[0]);
		if (IconVertices.Num() >= Landforge::Tracker::MaxMeshVertices)
		{
			SubmitQuads(TrailBrush, OutDrawElements, LayerId);
		}
	}
	SubmitQuads(TrailBrush, OutDrawElements, LayerId);
}

void ULandforgeTrackerWidget::PaintIcons(const FGeometry& AllottedGeometry, FSlateWindowElementList& OutDrawElements, int32 LayerId, float Alpha) const
{
	const bool bOwnSheet = IconBrush.GetResourceObject() != BuiltInSheet.Get();
	const int32 Columns = bOwnSheet ? FMath::Clamp(IconSheetCells.X, 1, 1024) : LF_ICON_SHEET_CELLS;
	const int32 Rows = bOwnSheet ? FMath::Clamp(IconSheetCells.Y, 1, 1024) : 1;
	const int32 ArrowCell = bOwnSheet ? EdgeArrowCell : static_cast<int32>(ELandforgeIconShape::Chevron);
	const FVector2f CellUV(1.0f / static_cast<float>(Columns), 1.0f / static_cast<float>(Rows));
	const FSlateRenderTransform Transform = AllottedGeometry.GetAccumulatedRenderTransform();
	const FVector2f Corners[] = {FVector2f(0.0f, 0.0f), FVector2f(1.0f, 0.0f), FVector2f(1.0f, 1.0f), FVector2f(0.0f, 1.0f)};

	const FLandforgeContactTable& Known = OwnTracker->GetTable();
	for (int32 Index = 0; Index < Known.Num(); ++Index)
	{
		const LfIcon& Icon = Known.Icons[Index];
		const FLandforgeIconStyle& Look = Known.Details[Index].Style;
		const bool bAtEdge = (Icon.flags & (LF_ICON_ON_SCREEN | LF_ICON_INVALID)) == 0 && Look.bEdgeArrow;
		if ((Icon.flags & LF_ICON_VISIBLE) == 0 && !bAtEdge)
		{
			continue;
		}

		const int32 OwnCell = bOwnSheet && Look.SheetCell >= 0 ? Look.SheetCell : static_cast<int32>(Look.Shape);
		const int32 Cell = FMath::Clamp(bAtEdge ? ArrowCell : OwnCell, 0, Columns * Rows - 1);
		const int32 Row = Cell / Columns;
		const FVector2f CellCorner(static_cast<float>(Cell % Columns), static_cast<float>(Row));
		const float* At = bAtEdge ? Icon.edge_px : Icon.screen_px;
		const FVector2f Centre = PictureCorner + FVector2f(At[0], At[1]);
		FColor Tint = Known.Details[Index].Color;
		Tint.A = static_cast<uint8>(static_cast<float>(Tint.A) * Alpha);

		// The rotation is counter-clockwise, and the screen's y points down.
		float Sine = 0.0f;
		float Cosine = 1.0f;
		FMath::SinCos(&Sine, &Cosine, bAtEdge ? Icon.arrow_rad : Look.bRotates ? Icon.rotation_rad : 0.0f);
		const FVector2f Right = FVector2f(Cosine, -Sine) * (IconSize * Look.Scale);
		const FVector2f Down(-Right.Y, Right.X);

		for (const FVector2f& Corner : Corners)
		{
			const FVector2f Position = Centre + Right * (Corner.X - 0.5f) + Down * (Corner.Y - 0.5f);
			IconVertices.Add(FSlateVertex::Make<ESlateVertexRounding::Disabled>(Transform, Position, (CellCorner + Corner) * CellUV, Tint));
		}
		if (IconVertices.Num() >= Landforge::Tracker::MaxMeshVertices)
		{
			SubmitQuads(IconBrush, OutDrawElements, LayerId);
		}
	}
	SubmitQuads(IconBrush, OutDrawElements, LayerId);
}

void ULandforgeTrackerWidget::PaintLabels(const FGeometry& AllottedGeometry, FSlateWindowElementList& OutDrawElements, int32 LayerId, float Alpha) const
{
	const FLandforgeContactTable& Known = OwnTracker->GetTable();
	for (int32 Index = 0; Index < Known.Num(); ++Index)
	{
		const LfIcon& Icon = Known.Icons[Index];
		if ((Icon.flags & LF_ICON_LABELLED) != 0)
		{
			const LfLabel& Box = Known.Labels[Index];
			const FLandforgeIconStyle& Look = Known.Details[Index].Style;
			const FVector2f TopLeft = PictureCorner + FVector2f(Icon.screen_px[0] + Box.offset_px[0], Icon.screen_px[1] + Box.offset_px[1]);
			const FLinearColor Tint(Look.Color.R, Look.Color.G, Look.Color.B, Look.Color.A * Alpha);
			FSlateDrawElement::MakeText(OutDrawElements, LayerId,
				AllottedGeometry.ToPaintGeometry(FVector2f(Box.size_px[0], Box.size_px[1]), FSlateLayoutTransform(TopLeft)), Look.Label, MeasuredFont,
				ESlateDrawEffect::None, Tint);
		}
	}
}

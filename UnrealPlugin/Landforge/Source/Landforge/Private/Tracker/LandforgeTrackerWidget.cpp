// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeTrackerWidget.h"

#include "Engine/Texture2D.h"
#include "Fonts/FontMeasure.h"
#include "Framework/Application/SlateApplication.h"
#include "GameFramework/PlayerController.h"
#include "LandforgeBillboardLibrary.h"
#include "LandforgeTracker.h"
#include "LandforgeWorld.h"
#include "Rendering/DrawElements.h"
#include "Rendering/SlateRenderer.h"
#include "Styling/CoreStyle.h"
#include "Tracker/LandforgeContactTable.h"
#include "Tracker/LandforgeTrackerUnits.h"

namespace Landforge::Tracker
{
/** So that thousands of new labels do not stall one frame. */
constexpr int32 MeasuresPerFrame = 1000;

static UTexture2D* MakeSheet(int32 CellSize)
{
	TArray<uint8> Bytes;
	Bytes.SetNumZeroed(4 * LF_ICON_SHEET_CELLS * CellSize * CellSize);
	if (!SucceededOrLog(lf_icons_draw_sheet(static_cast<uint32>(CellSize), Bytes.GetData(), static_cast<size_t>(Bytes.Num()))))
	{
		return nullptr;
	}
	UTexture2D* Texture = UTexture2D::CreateTransient(LF_ICON_SHEET_CELLS * CellSize, CellSize, PF_B8G8R8A8);
	if (Texture)
	{
		FMemory::Memcpy(Texture->GetPlatformData()->Mips[0].BulkData.Lock(LOCK_READ_WRITE), Bytes.GetData(), static_cast<size_t>(Bytes.Num()));
		Texture->GetPlatformData()->Mips[0].BulkData.Unlock();
		Texture->UpdateResource();
	}
	return Texture;
}
}

ULandforgeTrackerWidget::ULandforgeTrackerWidget(const FObjectInitializer& ObjectInitializer)
	: Super(ObjectInitializer)
{
}

ULandforgeTrackerWidget* ULandforgeTrackerWidget::ShowTracker(APlayerController* Player, int32 ZOrder)
{
	if (!Player || !Player->GetLocalPlayer())
	{
		UE_LOG(LogLandforge, Warning, TEXT("Show Tracker needs the controller of a local player."));
		return nullptr;
	}
	ULandforgeTrackerWidget* Created = CreateWidget<ULandforgeTrackerWidget>(Player, StaticClass());
	if (Created)
	{
		Created->SetVisibility(ESlateVisibility::HitTestInvisible);
		Created->AddToPlayerScreen(ZOrder);
	}
	return Created;
}

ULandforgeTracker* ULandforgeTrackerWidget::GetTracker()
{
	if (!OwnTracker)
	{
		OwnTracker = ULandforgeTracker::CreateTracker(this);
	}
	return OwnTracker;
}

bool ULandforgeTrackerWidget::GetIconUnderCursor(FLandforgeIcon& Icon, AActor*& Actor)
{
	const FVector2D Mouse = GetCachedGeometry().AbsoluteToLocal(FSlateApplication::Get().GetCursorPos());
	return GetTracker()->PickIcon(Mouse - FVector2D(PictureCorner), IconSize * 0.5f, Icon, Actor);
}

void ULandforgeTrackerWidget::NativeConstruct()
{
	Super::NativeConstruct();
	// No cached picture of it is ever right.
	ForceVolatile(true);
}

void ULandforgeTrackerWidget::NativeTick(const FGeometry& MyGeometry, float InDeltaTime)
{
	Super::NativeTick(MyGeometry, InDeltaTime);

	// Widgets tick after the level, so this is the camera that the frame is drawn with.
	FLandforgeView View;
	const FVector2D Available = MyGeometry.GetLocalSize();
	if (!ULandforgeBillboardLibrary::GetPlayerView(GetOwningPlayer(), View) || Available.X < 1.0 || Available.Y < 1.0)
	{
		GetTracker()->GetTable().ClearIcons();
		return;
	}
	View.ViewportSize = View.ViewportSize * FMath::Min(Available.X / View.ViewportSize.X, Available.Y / View.ViewportSize.Y);
	PictureCorner = FVector2f((Available - View.ViewportSize) * 0.5);
	if (!GetTracker()->UpdateIcons(Space, View, Settings))
	{
		return;
	}

	if (Terrain)
	{
		OwnTracker->HideBehindTerrain(Terrain, TerrainClearance, TerrainTestsPerFrame);
	}
	if (bShowLabels)
	{
		MeasureLabels();
		OwnTracker->DeclutterLabels(KeepOut);
	}
	RefreshIconBrush();
}

void ULandforgeTrackerWidget::RefreshIconBrush()
{
	// The sheet has no mips, and bilinear filtering is clean down to half size.
	const int32 CellSize = 16 * FMath::RoundToInt(FMath::Clamp(IconSize, 8.0f, 128.0f) / 8.0f);
	if (!IconSheet && CellSize != BuiltInCellSize)
	{
		BuiltInCellSize = CellSize;
		BuiltInSheet = Landforge::Tracker::MakeSheet(CellSize);
	}
	UTexture2D* Sheet = IconSheet ? IconSheet.Get() : BuiltInSheet.Get();
	if (IconBrush.GetResourceObject() != Sheet)
	{
		IconBrush.SetResourceObject(Sheet);
	}
}

void ULandforgeTrackerWidget::MeasureLabels()
{
	MeasuredFont = LabelFont;
	if (!MeasuredFont.HasValidFont())
	{
		MeasuredFont = FCoreStyle::GetDefaultFontStyle("Regular", 10);
		MeasuredFont.OutlineSettings.OutlineSize = 1;
		MeasuredFont.OutlineSettings.OutlineColor = FLinearColor::Black;
	}
	const TSharedRef<FSlateFontMeasure> Measurer = FSlateApplication::Get().GetRenderer()->GetFontMeasureService();
	const FVector2D SampleSize = Measurer->Measure(FString(TEXT("Landforge 0123")), MeasuredFont);
	const FVector Sample(SampleSize.X, SampleSize.Y, IconSize);
	FLandforgeContactTable& Known = OwnTracker->GetTable();
	if (Sample != MeasuredSample)
	{
		MeasuredSample = Sample;
		Known.ForgetLabelBoxes();
	}

	int32 Budget = Landforge::Tracker::MeasuresPerFrame;
	for (int32 Step = 0; Step < Known.Num() && Budget > 0; ++Step)
	{
		const int32 Index = NextToMeasure < Known.Num() ? NextToMeasure : 0;
		NextToMeasure = Index + 1;
		const FLandforgeContactTable::FDetails& Details = Known.Details[Index];
		if ((Known.Icons[Index].flags & LF_ICON_VISIBLE) != 0 && !Details.bHasLabelBox && !Details.Style.Label.IsEmpty())
		{
			const FVector2D Measured = Measurer->Measure(Details.Style.Label, MeasuredFont);
			const FVector2f Size(Measured);
			Known.SetLabelBox(Index, FVector2f(IconSize * Details.Style.Scale * 0.5f, Size.Y * -0.5f), Size);
			--Budget;
		}
	}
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
	PaintIcons(AllottedGeometry, OutDrawElements, Below + 1, Alpha);
	PaintLabels(AllottedGeometry, OutDrawElements, Below + 2, Alpha);
	// Slate draws the outlines of text on its layer, and the letters on the next.
	return Below + 3;
}

void ULandforgeTrackerWidget::PaintIcons(const FGeometry& AllottedGeometry, FSlateWindowElementList& OutDrawElements, int32 LayerId, float Alpha) const
{
	// Where Slate's indices have 16 bits, one mesh holds 16,384 icons.
	constexpr int32 MaxVertices = sizeof(SlateIndex) == 2 ? 65536 : 1 << 28;
	const FSlateResourceHandle Handle = FSlateApplication::Get().GetRenderer()->GetResourceHandle(IconBrush);
	const auto Submit = [&]()
	{
		if (IconVertices.Num() > 0)
		{
			FSlateDrawElement::MakeCustomVerts(OutDrawElements, LayerId, Handle, IconVertices, IconIndices, nullptr, 0, 0);
		}
		IconVertices.Reset();
		IconIndices.Reset();
	};

	const bool bOwnSheet = IconBrush.GetResourceObject() != BuiltInSheet.Get();
	const int32 Columns = bOwnSheet ? FMath::Clamp(IconSheetCells.X, 1, 1024) : LF_ICON_SHEET_CELLS;
	const int32 Rows = bOwnSheet ? FMath::Clamp(IconSheetCells.Y, 1, 1024) : 1;
	const int32 ArrowCell = bOwnSheet ? EdgeArrowCell : static_cast<int32>(ELandforgeIconShape::Chevron);
	const FVector2f CellUV(1.0f / static_cast<float>(Columns), 1.0f / static_cast<float>(Rows));
	const FSlateRenderTransform Transform = AllottedGeometry.GetAccumulatedRenderTransform();
	const FVector2f Corners[] = {FVector2f(0.0f, 0.0f), FVector2f(1.0f, 0.0f), FVector2f(1.0f, 1.0f), FVector2f(0.0f, 1.0f)};
	const int32 Triangles[] = {0, 1, 2, 0, 2, 3};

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
		const FVector2f CellCorner(static_cast<float>(Cell % Columns), static_cast<float>(Cell / Columns));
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

		for (const int32 Corner : Triangles)
		{
			IconIndices.Add(static_cast<SlateIndex>(IconVertices.Num() + Corner));
		}
		for (const FVector2f& Corner : Corners)
		{
			const FVector2f Position = Centre + Right * (Corner.X - 0.5f) + Down * (Corner.Y - 0.5f);
			IconVertices.Add(FSlateVertex::Make<ESlateVertexRounding::Disabled>(Transform, Position, (CellCorner + Corner) * CellUV, Tint));
		}
		if (IconVertices.Num() >= MaxVertices)
		{
			Submit();
		}
	}
	Submit();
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
				AllottedGeometry.ToPaintGeometry(FVector2f(Box.size_px[0], Box.size_px[1]), FSlateLayoutTransform(TopLeft)),
				Look.Label, MeasuredFont, ESlateDrawEffect::None, Tint);
		}
	}
}

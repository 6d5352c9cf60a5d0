// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeTrackerWidget.h"

#include "Engine/GameViewportClient.h"
#include "Engine/LocalPlayer.h"
#include "Engine/Texture2D.h"
#include "Fonts/FontMeasure.h"
#include "Framework/Application/SlateApplication.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "LandforgeBillboardLibrary.h"
#include "LandforgeTextures.h"
#include "LandforgeTracker.h"
#include "LandforgeWorld.h"
#include "Rendering/SlateRenderer.h"
#include "SceneView.h"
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
	return MakeTransientTexture(FIntPoint(LF_ICON_SHEET_CELLS * CellSize, CellSize), Bytes.GetData(), ETexelKind::Color);
}
}

ULandforgeTrackerWidget::ULandforgeTrackerWidget(const FObjectInitializer& ObjectInitializer) : Super(ObjectInitializer)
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

bool ULandforgeTrackerWidget::GetIconAtPosition(FVector2D ViewportPixels, FLandforgeIcon& Icon, AActor*& Actor, double Radius)
{
	// Black bars and a split screen both move the picture within the viewport.
	const ULocalPlayer* Local = GetOwningPlayer() ? GetOwningPlayer()->GetLocalPlayer() : nullptr;
	FSceneViewProjectionData Projection;
	if (Local && Local->ViewportClient && Local->ViewportClient->Viewport && Local->GetProjectionData(Local->ViewportClient->Viewport, Projection))
	{
		const FIntPoint Corner = Projection.GetConstrainedViewRect().Min;
		ViewportPixels = ViewportPixels - FVector2D(Corner.X, Corner.Y);
	}
	return GetTracker()->PickIcon(ViewportPixels * UnitsPerPixel, Radius, Icon, Actor);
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
	UnitsPerPixel = FMath::Min(Available.X / View.ViewportSize.X, Available.Y / View.ViewportSize.Y);
	View.ViewportSize = View.ViewportSize * UnitsPerPixel;
	PictureCorner = FVector2f((Available - View.ViewportSize) * 0.5);
	GetTracker()->StandOnGround(Space, View, Settings, TerrainWorld, TracesPerFrame, TraceChannel);
	if (!GetTracker()->UpdateIcons(Space, View, Settings))
	{
		return;
	}

	if (bHideBehindLevel)
	{
		OwnTracker->HideBehindLevel(GetOwningPlayer()->GetPawn(), TerrainClearance, TracesPerFrame, TraceChannel);
	}
	else if (TerrainWorld)
	{
		OwnTracker->HideBehindTerrain(TerrainWorld, TerrainClearance, TerrainTestsPerFrame);
	}
	OwnTracker->GetTable().UpdateTrails();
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
	if (!TrailBrush.GetResourceObject() && !OwnTracker->GetTable().Trails.IsEmpty())
	{
		const uint8 White[] = {255, 255, 255, 255};
		TrailBrush.SetResourceObject(Landforge::MakeTransientTexture(FIntPoint(1, 1), White, Landforge::ETexelKind::Color));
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

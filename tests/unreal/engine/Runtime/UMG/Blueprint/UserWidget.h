#pragma once

#include "Templates/SubclassOf.h"
#include "Widgets/SWidget.h"

class APlayerController;
class FSlateWindowElementList;

// Seen in: public callers (ZL_HUD_Minimap.cpp)
enum class ESlateVisibility : uint8
{
	Visible,
	Collapsed,
	Hidden,
	HitTestInvisible,
	SelfHitTestInvisible
};

// Seen in: Epic API latest, public callers (ZL_HUD_Minimap.cpp)
class UUserWidget : public UObject
{
	STAND_IN_REFLECTED(UUserWidget, UObject)
	// It has no default constructor in the engine either.
	UUserWidget(const FObjectInitializer& Initializer) : UObject(Initializer) {}
	APlayerController* GetOwningPlayer() const { return StandInOwner; }
	bool AddToPlayerScreen(int32 = 0)
	{
		NativeConstruct();
		return StandInOnScreen = true;
	}
	void SetVisibility(ESlateVisibility InVisibility) { Visibility = InVisibility; }
	ESlateVisibility GetVisibility() const { return Visibility; }
	void ForceVolatile(bool bForce) { StandInVolatile = bForce; }
	const FGeometry& GetCachedGeometry() const { return StandInGeometry; }

	/** One frame of Slate. Returns the top layer. */
	int32 StandInDraw(FSlateWindowElementList& List, int32 Layer = 0, const FWidgetStyle& WidgetStyle = FWidgetStyle())
	{
		NativeTick(StandInGeometry, 1.f / 60);
		return NativePaint(FPaintArgs(), StandInGeometry, FSlateRect(), List, Layer, WidgetStyle, true);
	}
	APlayerController* StandInOwner = nullptr;
	FGeometry StandInGeometry;
	bool StandInOnScreen = false, StandInVolatile = false;

protected:
	virtual void NativeConstruct() {}
	virtual void NativeTick(const FGeometry&, float) {}
	virtual int32 NativePaint(const FPaintArgs&, const FGeometry&, const FSlateRect&, FSlateWindowElementList&, int32 LayerId, const FWidgetStyle&, bool) const
	{
		return LayerId;
	}

	// Names that a subclass's locals must not shadow.
	ESlateVisibility Visibility = ESlateVisibility::SelfHitTestInvisible;
	int32 Slot = 0, Cursor = 0, Padding = 0, Priority = 0, Navigation = 0, Clipping = 0, ColorAndOpacity = 0, RenderTransform = 0, RenderOpacity = 0;
};

// Seen in: public callers
template <class T, class O>
T* CreateWidget(O* Owner, TSubclassOf<UUserWidget> Class)
{
	T* Widget = NewObject<T>(Owner, Class.Get());
	Widget->StandInOwner = Owner;
	return Widget;
}

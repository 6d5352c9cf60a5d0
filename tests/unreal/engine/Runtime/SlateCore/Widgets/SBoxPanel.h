#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

// Seen in: Cesium, Gaea2Unreal
struct SVerticalBox : SWidget
{
	struct FSlot : StandIn::TSlot<FSlot>
	{
		FSlot& AutoHeight() { return *this; }
		FSlot& FillHeight(float) { return *this; }
		FSlot& Padding(float) { return *this; }
	};
	static FSlot Slot() { return {}; }
	SLATE_BEGIN_ARGS(SVerticalBox) {}
	FArguments& operator+(const FSlot& Added) { return With(Added.Content.ToSharedRef()); }
	SLATE_END_ARGS()
};

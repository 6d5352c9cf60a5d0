#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

// Seen in: Cesium
struct SSplitter : SWidget
{
	struct FSlot : StandIn::TSlot<FSlot>
	{
		FSlot& Value(float) { return *this; }
	};
	static FSlot Slot() { return {}; }
	SLATE_BEGIN_ARGS(SSplitter) {}
	FArguments& operator+(const FSlot& Added) { return With(Added.Content.ToSharedRef()); }
	SLATE_END_ARGS()
};

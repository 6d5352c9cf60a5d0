#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

// Seen in: Cesium
struct SWrapBox : SWidget
{
	struct FSlot : StandIn::TSlot<FSlot>
	{
		FSlot& Padding(float) { return *this; }
	};
	FSlot AddSlot() { return {{this, nullptr}}; }
	SLATE_BEGIN_ARGS(SWrapBox) {}
	FArguments& UseAllottedSize(bool) { return *this; }
	SLATE_END_ARGS()
};

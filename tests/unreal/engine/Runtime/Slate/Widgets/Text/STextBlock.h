#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

// Seen in: Cesium, LandscapeCombinator
struct STextBlock : SWidget
{
	SLATE_BEGIN_ARGS(STextBlock) {}
	FArguments& AutoWrapText(bool) { return *this; }
	FArguments& Text_Lambda(TFunction<FText()> Get)
	{
		StandInState.Text = Get;
		return *this;
	}
	SLATE_END_ARGS()
};

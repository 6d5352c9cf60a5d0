#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

// Seen in: Cesium, Houdini
struct SButton : SWidget
{
	SLATE_BEGIN_ARGS(SButton) {}
	FArguments& Text(const FText& Label)
	{
		StandInState.Text = [Label] { return Label; };
		return *this;
	}
	FArguments& OnClicked_Lambda(TFunction<FReply()> Handler)
	{
		StandInState.OnClicked = Handler;
		return *this;
	}
	SLATE_END_ARGS()
};

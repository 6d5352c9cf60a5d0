#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

// Seen in: LandscapeCombinator
struct SProgressBar : SWidget
{
	SLATE_BEGIN_ARGS(SProgressBar) {}
	FArguments& Percent_Lambda(TFunction<TOptional<float>()>) { return *this; }
	SLATE_END_ARGS()
};

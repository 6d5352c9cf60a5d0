#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

// Seen in: Cesium
struct SImage : SWidget
{
	SLATE_BEGIN_ARGS(SImage) {}
	FArguments& Image_Lambda(TFunction<const FSlateBrush*()> Get)
	{
		StandInState.Image = Get;
		return *this;
	}
	SLATE_END_ARGS()
};

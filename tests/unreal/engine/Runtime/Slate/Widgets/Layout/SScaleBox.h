#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

// Seen in: Cesium
namespace EStretch
{
enum Type
{
	ScaleToFit
};
}

// Seen in: Cesium
struct SScaleBox : SWidget
{
	SLATE_BEGIN_ARGS(SScaleBox) {}
	FArguments& Stretch(EStretch::Type) { return *this; }
	FArguments& operator[](const TSharedRef<SWidget>& Child) { return With(Child); }
	SLATE_END_ARGS()
};

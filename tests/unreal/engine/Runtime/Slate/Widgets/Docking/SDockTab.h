#pragma once

#include "Widgets/DeclarativeSyntaxSupport.h"

// Seen in: Cesium
enum ETabRole
{
	NomadTab
};

// Seen in: Cesium
struct SDockTab : SWidget
{
	SLATE_BEGIN_ARGS(SDockTab) {}
	FArguments& TabRole(ETabRole) { return *this; }
	FArguments& operator[](const TSharedRef<SWidget>& Child) { return With(Child); }
	SLATE_END_ARGS()
};

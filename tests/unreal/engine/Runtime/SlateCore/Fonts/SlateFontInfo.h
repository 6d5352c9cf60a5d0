#pragma once

#include "CoreMinimal.h"

// Seen in: public callers
struct FFontOutlineSettings
{
	int32 OutlineSize = 0;
	FLinearColor OutlineColor{0, 0, 0, 1};
};

// Seen in: public callers
struct FSlateFontInfo
{
	bool HasValidFont() const { return !TypefaceFontName.IsNone(); }
	FFontOutlineSettings OutlineSettings;
	FName TypefaceFontName;
	float Size = 24;
};

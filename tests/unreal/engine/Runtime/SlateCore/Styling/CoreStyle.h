#pragma once

#include "Fonts/SlateFontInfo.h"

// Seen in: Cesium, public callers
class FCoreStyle
{
public:
	static FSlateFontInfo GetDefaultFontStyle(const FName TypefaceName, const float Size)
	{
		FSlateFontInfo Font;
		Font.TypefaceFontName = TypefaceName;
		Font.Size = Size;
		return Font;
	}
};

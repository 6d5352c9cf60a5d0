#pragma once

#include "Fonts/SlateFontInfo.h"

// Seen in: Epic API 4.26, public callers. Here each letter is as wide as the font's size, and a line twice as high.
class FSlateFontMeasure
{
public:
	FVector2D Measure(const FString& Text, const FSlateFontInfo& Font) const
	{
		check(Font.HasValidFont());
		return {double(Text.Len()) * Font.Size, 2.0 * Font.Size};
	}
};

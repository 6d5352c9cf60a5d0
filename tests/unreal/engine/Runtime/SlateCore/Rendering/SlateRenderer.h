#pragma once

#include "Styling/SlateBrush.h"

class FSlateFontMeasure;

// Seen in: public callers (ZL_HUD_Minimap.cpp)
class FSlateResourceHandle
{
public:
	UObject* StandInResource = nullptr;
};

// Seen in: public callers (ZL_HUD_Minimap.cpp)
class FSlateRenderer
{
public:
	FSlateResourceHandle GetResourceHandle(const FSlateBrush& Brush) { return {Brush.GetResourceObject()}; }
	template <class T = FSlateFontMeasure>
	TSharedRef<T> GetFontMeasureService() const
	{
		return MakeShared<T>();
	}
};

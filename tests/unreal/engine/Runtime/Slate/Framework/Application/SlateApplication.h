#pragma once

#include "Rendering/SlateRenderer.h"

// Seen in: public callers (ZL_HUD_Minimap.cpp)
class FSlateApplication
{
public:
	static FSlateApplication& Get()
	{
		static FSlateApplication Only;
		return Only;
	}
	static bool IsInitialized() { return true; }
	const void* FindBestParentWindowHandleForDialogs(std::nullptr_t) { return nullptr; }
	FSlateRenderer* GetRenderer() { return &Renderer; }
	FVector2D GetCursorPos() const { return StandInCursor; }
	FVector2D StandInCursor{0, 0};

private:
	FSlateRenderer Renderer;
};

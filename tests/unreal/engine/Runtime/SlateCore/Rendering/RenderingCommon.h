#pragma once

#include "Layout/Geometry.h"

// Seen in: public callers (ZL_HUD_Minimap.cpp)
using SlateIndex = uint32;
enum class ESlateDrawEffect : uint8
{
	None
};
enum class ESlateVertexRounding : uint8
{
	Disabled,
	Enabled
};

// Seen in: Epic API 5.1, public callers (ZL_HUD_Minimap.cpp)
struct FSlateVertex
{
	template <ESlateVertexRounding>
	static FSlateVertex Make(const FSlateRenderTransform& Transform, const FVector2f Local, const FVector2f UV, const FColor& InColor)
	{
		return {{UV.X, UV.Y, 1, 1}, Transform.StandInApply(Local), InColor};
	}
	float TexCoords[4];
	FVector2f Position;
	FColor Color;
};

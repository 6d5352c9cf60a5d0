#pragma once

#include "Fonts/SlateFontInfo.h"
#include "Rendering/RenderingCommon.h"
#include "Rendering/SlateRenderer.h"

class ISlateUpdatableInstanceBuffer;

namespace StandIn
{
struct FDrawnMesh
{
	int32 Layer;
	UObject* Texture;
	TArray<FSlateVertex> Vertices;
	TArray<SlateIndex> Indices;
};
struct FDrawnText
{
	int32 Layer;
	FPaintGeometry Box;
	FString Text;
	FSlateFontInfo Font;
	FLinearColor Color;
};
}

// Seen in: Epic API latest
class FSlateWindowElementList
{
public:
	TArray<StandIn::FDrawnMesh> StandInMeshes;
	TArray<StandIn::FDrawnText> StandInTexts;
	TArray<FVector2D> StandInLine;
};

// Seen in: Epic API latest, public callers (ZL_HUD_Minimap.cpp)
class FSlateDrawElement
{
public:
	static void MakeCustomVerts(FSlateWindowElementList& List, uint32 Layer, const FSlateResourceHandle& Handle, const TArray<FSlateVertex>& Vertices,
		const TArray<SlateIndex>& Indices, ISlateUpdatableInstanceBuffer*, uint32, uint32)
	{
		check(Handle.StandInResource && !Vertices.IsEmpty() && Indices.Num() % 3 == 0);
		for (const SlateIndex Index : Indices)
			check(Vertices.IsValidIndex(int32(Index)));
		List.StandInMeshes.Add({int32(Layer), Handle.StandInResource, Vertices, Indices});
	}
	static void MakeLines(
		FSlateWindowElementList& List, uint32, const FPaintGeometry&, const TArray<FVector2D>& Points, ESlateDrawEffect, const FLinearColor&, bool, float)
	{
		List.StandInLine = Points;
	}
	static void MakeText(FSlateWindowElementList& List, uint32 Layer, const FPaintGeometry& Box, const FString& Text, const FSlateFontInfo& Font,
		ESlateDrawEffect, const FLinearColor& Color)
	{
		List.StandInTexts.Add({int32(Layer), Box, Text, Font, Color});
	}
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "ProceduralMeshComponent.h"

class FLandforgeWorldData;
struct LfChunk;
struct LfMesh;

/**
 * A mesh from the library, as the arrays of CreateMeshSection, in centimetres from vertex (0, 0) at sea level.
 * Each static function adds to Out, so that several bodies of water can share a section. Any thread may call them.
 */
struct LANDFORGE_API FLandforgeMeshData
{
	/**
	 * A chunk of the ground, Cells cells a side. Each level halves the detail inside it, and chunks at any levels meet
	 * without cracks. Layer weights fill UV1 to UV3 in order, after the vertex colour's RGBA if bWeightsInColor.
	 */
	static bool Surface(
		const FLandforgeWorldData& World, int32 Cells, FIntPoint Chunk, int32 Level, bool bWeightsInColor, FLandforgeMeshData& Out, FString& OutError);

	/** Only the vertices and triangles of a chunk, at full detail. */
	static bool Collision(const FLandforgeWorldData& World, int32 Cells, FIntPoint Chunk, FLandforgeMeshData& Out, FString& OutError);

	/** A chunk of a stream, from its window. The skirt closes the gaps to its neighbours. */
	static bool StreamedChunk(
		const FLandforgeWorldData& Window, const LfChunk& Chunk, bool bSkirt, bool bWeightsInColor, FLandforgeMeshData& Out, FString& OutError);

	/** The vertices of StreamedChunk with its skirt, which look like the window of a coarser chunk that holds it. */
	static bool DrapedChunk(const FLandforgeWorldData& Window, const LfChunk& Chunk, const FLandforgeWorldData& Coarser, bool bWeightsInColor,
		FLandforgeMeshData& Out, FString& OutError);

	/** All the water of a chunk of a stream, which ends where its neighbours' begins. */
	static bool StreamedWater(const FLandforgeWorldData& Window, const LfChunk& Chunk, FLandforgeMeshData& Out, FString& OutError);

	/** Water has its velocity in UV1, in metres a second. */
	static bool River(const FLandforgeWorldData& World, int32 Id, FLandforgeMeshData& Out, FString& OutError);
	static bool Lake(const FLandforgeWorldData& World, int32 Id, FLandforgeMeshData& Out, FString& OutError);

	/** Adds nothing if the map has no sea. The margin is how far it reaches beyond the map. */
	static bool Sea(const FLandforgeWorldData& World, FLandforgeMeshData& Out, FString& OutError, double MarginCm = 0.0);

	/** For a component that stands at Corner. */
	void MeasureFrom(const FVector& Corner);

	/** The engine's vertex colour material takes no light, so without this the ground would look flat. */
	void ShadeByFixedSun();

	/** Replaces the component's first section. */
	void ApplyTo(UProceduralMeshComponent& Component, bool bCollision) const;

	/** Moves and paints the vertices of a section that has as many. */
	void UpdateIn(UProceduralMeshComponent& Component) const;

	/** Takes a drawn mesh of the ground Share of the way to another with the same triangles. */
	void MixWith(const FLandforgeMeshData& Other, double Share);

	TArray<FVector> Vertices;
	TArray<int32> Triangles;
	TArray<FVector> Normals;
	TArray<FProcMeshTangent> Tangents;
	TArray<FVector2D> UV0;
	TArray<FVector2D> UV1;
	TArray<FVector2D> UV2;
	TArray<FVector2D> UV3;

	/** Linear, as a material reads them. */
	TArray<FColor> Colors;

private:
	void Append(const LfMesh* Mesh, bool bWeightsInColor);
};

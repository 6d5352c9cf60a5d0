// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeMeshData.h"

#include "LandforgeCalls.h"
#include "LandforgeWorldData.h"

namespace Landforge
{
using FMeshHandle = TLibraryHandle<LfMesh, lf_mesh_destroy>;
}

bool FLandforgeMeshData::Surface(
	const FLandforgeWorldData& World, int32 Cells, FIntPoint Chunk, int32 Level, bool bWeightsInColor, FLandforgeMeshData& Out, FString& OutError)
{
	Landforge::FMeshHandle Mesh;
	const LfStatus Status = lf_world_surface_mesh(World.GetHandle(), static_cast<uint32_t>(Cells), static_cast<uint32_t>(Chunk.X),
		static_cast<uint32_t>(Chunk.Y), static_cast<uint32_t>(FMath::Max(Level, 0)), Mesh.Out());
	Out.Append(Mesh.Get(), bWeightsInColor);
	return Landforge::Succeeded(Status, OutError);
}

bool FLandforgeMeshData::Collision(const FLandforgeWorldData& World, int32 Cells, FIntPoint Chunk, FLandforgeMeshData& Out, FString& OutError)
{
	Landforge::FMeshHandle Mesh;
	const LfStatus Status =
		lf_world_collision_mesh(World.GetHandle(), static_cast<uint32_t>(Cells), static_cast<uint32_t>(Chunk.X), static_cast<uint32_t>(Chunk.Y), Mesh.Out());
	Out.Append(Mesh.Get(), false);
	return Landforge::Succeeded(Status, OutError);
}

bool FLandforgeMeshData::StreamedChunk(
	const FLandforgeWorldData& Window, const LfChunk& Chunk, bool bSkirt, bool bWeightsInColor, FLandforgeMeshData& Out, FString& OutError)
{
	Landforge::FMeshHandle Mesh;
	const LfStatus Status = lf_world_chunk_mesh(Window.GetHandle(), &Chunk, bSkirt ? LF_MESH_SKIRT : 0, Mesh.Out());
	Out.Append(Mesh.Get(), bWeightsInColor);
	return Landforge::Succeeded(Status, OutError);
}

bool FLandforgeMeshData::DrapedChunk(const FLandforgeWorldData& Window, const LfChunk& Chunk, const FLandforgeWorldData& Coarser, bool bWeightsInColor,
	FLandforgeMeshData& Out, FString& OutError)
{
	Landforge::FMeshHandle Mesh;
	const LfStatus Status = lf_world_draped_chunk_mesh(Window.GetHandle(), &Chunk, Coarser.GetHandle(), LF_MESH_SKIRT, Mesh.Out());
	Out.Append(Mesh.Get(), bWeightsInColor);
	return Landforge::Succeeded(Status, OutError);
}

bool FLandforgeMeshData::StreamedWater(const FLandforgeWorldData& Window, const LfChunk& Chunk, FLandforgeMeshData& Out, FString& OutError)
{
	Landforge::FMeshHandle Mesh;
	const LfStatus Status = lf_world_chunk_water_mesh(Window.GetHandle(), &Chunk, Mesh.Out());
	Out.Append(Mesh.Get(), false);
	return Landforge::Succeeded(Status, OutError);
}

bool FLandforgeMeshData::River(const FLandforgeWorldData& World, int32 Id, FLandforgeMeshData& Out, FString& OutError)
{
	Landforge::FMeshHandle Mesh;
	const LfStatus Status = lf_world_river_mesh(World.GetHandle(), static_cast<size_t>(Id), Mesh.Out());
	Out.Append(Mesh.Get(), false);
	return Landforge::Succeeded(Status, OutError);
}

bool FLandforgeMeshData::Lake(const FLandforgeWorldData& World, int32 Id, FLandforgeMeshData& Out, FString& OutError)
{
	Landforge::FMeshHandle Mesh;
	const LfStatus Status = lf_world_lake_mesh(World.GetHandle(), static_cast<size_t>(Id), Mesh.Out());
	Out.Append(Mesh.Get(), false);
	return Landforge::Succeeded(Status, OutError);
}

bool FLandforgeMeshData::Sea(const FLandforgeWorldData& World, FLandforgeMeshData& Out, FString& OutError, double MarginCm)
{
	Landforge::FMeshHandle Mesh;
	const LfStatus Status = lf_world_sea_mesh(World.GetHandle(), MarginCm / Landforge::CmPerM, Mesh.Out());
	Out.Append(Mesh.Get(), false);
	return Landforge::Succeeded(Status, OutError);
}

void FLandforgeMeshData::MeasureFrom(const FVector& Corner)
{
	for (FVector& Vertex : Vertices)
	{
		Vertex -= Corner;
	}
}

void FLandforgeMeshData::ShadeByFixedSun()
{
	const FVector Sun = FVector(-1.0, -1.0, 1.3).GetSafeNormal();
	for (int32 Index = 0; Index < Colors.Num(); ++Index)
	{
		const double Light = 0.3 + 0.7 * FMath::Max(FVector::DotProduct(Normals[Index], Sun), 0.0);
		const auto Lit = [Light](uint8 Value) { return static_cast<uint8>(Value * Light + 0.5); };
		FColor& Color = Colors[Index];
		Color = FColor(Lit(Color.R), Lit(Color.G), Lit(Color.B), Color.A);
	}
}

void FLandforgeMeshData::ApplyTo(UProceduralMeshComponent& Component, bool bCollision) const
{
	// A section without triangles has no bounds and no buffers, which the renderer does not expect.
	if (Triangles.IsEmpty())
	{
		Component.ClearAllMeshSections();
		return;
	}
	Component.CreateMeshSection(0, Vertices, Triangles, Normals, UV0, UV1, UV2, UV3, Colors, Tangents, bCollision);
}

void FLandforgeMeshData::UpdateIn(UProceduralMeshComponent& Component) const
{
	Component.UpdateMeshSection(0, Vertices, Normals, UV0, UV1, UV2, UV3, Colors, Tangents);
}

void FLandforgeMeshData::MixWith(const FLandforgeMeshData& Other, double Share)
{
	const auto Mixed = [Share](uint8 Own, uint8 Theirs) { return static_cast<uint8>(Own + (Theirs - Own) * Share + 0.5); };
	for (int32 Index = 0; Index < Vertices.Num(); ++Index)
	{
		Vertices[Index].Z = FMath::Lerp(Vertices[Index].Z, Other.Vertices[Index].Z, Share);
		Normals[Index] = (Normals[Index] + (Other.Normals[Index] - Normals[Index]) * Share).GetSafeNormal();
		UV1[Index] += (Other.UV1[Index] - UV1[Index]) * Share;
		UV2[Index] += (Other.UV2[Index] - UV2[Index]) * Share;
		UV3[Index] += (Other.UV3[Index] - UV3[Index]) * Share;
		const FColor Own = Colors[Index];
		const FColor Theirs = Other.Colors[Index];
		Colors[Index] = FColor(Mixed(Own.R, Theirs.R), Mixed(Own.G, Theirs.G), Mixed(Own.B, Theirs.B), Mixed(Own.A, Theirs.A));
	}
}

/** A call that failed leaves a null mesh, which adds nothing. */
void FLandforgeMeshData::Append(const LfMesh* Mesh, bool bWeightsInColor)
{
	LfMeshView View = Landforge::Sized<LfMeshView>();
	if (!Mesh || !Landforge::SucceededOrLog(lf_mesh_view(Mesh, &View)))
	{
		return;
	}
	const int32 FirstVertex = Vertices.Num();
	for (size_t Corner = 0; Corner < 3 * View.triangle_count; ++Corner)
	{
		Triangles.Add(FirstVertex + static_cast<int32>(View.triangles[Corner]));
	}
	for (size_t Index = 0; Index < View.vertex_count; ++Index)
	{
		const double* Position = View.positions_m + 3 * Index;
		Vertices.Add(FVector(Position[0], Position[1], Position[2]) * Landforge::CmPerM);
		if (!View.normals)
		{
			continue;
		}
		const FVector Normal(View.normals[3 * Index], View.normals[3 * Index + 1], View.normals[3 * Index + 2]);
		Normals.Add(Normal);
		Tangents.Add(FProcMeshTangent(FVector(Normal.Z, 0.0, -Normal.X).GetSafeNormal(), false));
		UV0.Add(FVector2D(View.uvs[2 * Index], View.uvs[2 * Index + 1]));

		const auto Weight = [&View, Index](size_t Layer) { return Layer < View.layer_count ? View.weights[Index * View.layer_count + Layer] : uint8(0); };
		const uint8_t* Color = View.colors + 4 * Index;
		Colors.Add(bWeightsInColor ? FColor(Weight(0), Weight(1), Weight(2), Weight(3)) : FColor(Color[0], Color[1], Color[2], Color[3]));
		if (View.flows_m_s)
		{
			UV1.Add(FVector2D(View.flows_m_s[2 * Index], View.flows_m_s[2 * Index + 1]));
			continue;
		}
		size_t NextLayer = bWeightsInColor ? 4 : 0;
		for (TArray<FVector2D>* Channel : {&UV1, &UV2, &UV3})
		{
			Channel->Add(FVector2D(Weight(NextLayer) / 255.0, Weight(NextLayer + 1) / 255.0));
			NextLayer += 2;
		}
	}
}

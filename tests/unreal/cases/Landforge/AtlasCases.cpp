// The atlas's textures and waters. The shader's own source, compiled as C++, must draw what the library draws on the CPU.

#include "Atlas/LandforgeAtlasLibrary.h"
#include "Atlas/LandforgeEconomy.h"
#include "Engine/Texture2D.h"
#include "LandforgeBake.h"
#include "LandforgeCalls.h"
#include "LandforgeWorld.h"
#include "Materials/MaterialInstanceDynamic.h"
#include "StandIn.h"
#include "Tests/LandforgeTestWorlds.h"
#include "UObject/Package.h"

#include <cmath>

namespace Hlsl
{
using uint = unsigned;
struct float2
{
	float x, y;
};
struct float4
{
	float r, g, b, a;
};
struct int3
{
	int3(int X, int Y, int Z) : x(X), y(Y), z(Z) {}
	int x, y, z;
};
struct float3
{
	float3(float X = 0, float Y = 0, float Z = 0) : x(X), y(Y), z(Z) {}
	float3 operator*(float Factor) const { return {x * Factor, y * Factor, z * Factor}; }
	float x, y, z;
};
static int clamp(int Value, int Low, int High)
{
	return FMath::Clamp(Value, Low, High);
}
static float abs(float Value)
{
	return FMath::Abs(Value);
}
static float pow(float Base, float Power)
{
	return std::pow(Base, Power);
}

struct Texture2D
{
	void GetDimensions(uint& Width, uint& Height) const { Width = uint(Texture->GetSizeX()), Height = uint(Texture->GetSizeY()); }
	float4 Load(int3 At) const
	{
		check(At.x >= 0 && At.x < Texture->GetSizeX() && !Texture->SRGB);
		const uint8* Texel = &Texture->GetPlatformData()->Mips[0].BulkData.StandInBytes[4 * (At.x + At.y * Texture->GetSizeX())];
		return {Texel[2] / 255.0f, Texel[1] / 255.0f, Texel[0] / 255.0f, Texel[3] / 255.0f};
	}
	UTexture2D* Texture;
};

#include "../../../../UnrealPlugin/Landforge/Shaders/Public/LandforgeAtlas.ush"
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FAtlasShaderCase, "Landforge.Atlas.Shader", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)
bool FAtlasShaderCase::RunTest(const FString& Parameters)
{
	constexpr int32 Width = 512, Height = 256;
	FLandforgeBakeRequest Request;
	Request.RecipeToml = TEXT("size = '253x127'\natlas.regions = 400");
	const TSharedRef<FLandforgeBake> Bake = FLandforgeBake::Start(Request);
	Bake->Wait();
	const ULandforgeWorld* World = ULandforgeWorld::Create(Bake->GetResult());
	UMaterialInstanceDynamic* Material = UMaterialInstanceDynamic::Create(nullptr, GetTransientPackage());
	const FLandforgeAtlasTextures Textures = ULandforgeAtlasLibrary::CreateAtlasTextures(World, Material, Width);
	TestTrue(TEXT("the material has the textures"), Material->StandInTextures.Num() == 3 && Material->StandInTextures[TEXT("LandUse")] == Textures.LandUse);

	FString Error;
	TArray<FColor> Expected;
	Expected.SetNumZeroed(Width * Height);
	TestTrue(TEXT("the library draws"),
		lf_atlas_overlay(World->GetHandle(), Landforge::GetContext(Error), LF_OVERLAY_LAND_USE, Width, Height, reinterpret_cast<uint8_t*>(Expected.GetData()),
			4 * Width * Height) == LF_STATUS_OK);
	int32 Wrong = 0, UsesSeen = 0;
	for (int32 Index = 0; Index < Width * Height; ++Index)
	{
		const int32 Row = Index / Width;
		const Hlsl::float2 UV = {(float(Index % Width) + 0.5f) / Width, (float(Row) + 0.5f) / Height};
		const Hlsl::FLandforgeSubTile Tile = Hlsl::LandforgeAtlasSubTile({Textures.Regions}, {Textures.Terrain}, {Textures.LandUse}, UV);
		const Hlsl::float3 Color = Hlsl::LandforgeAtlasSrgb(Tile) * 255.0f;
		const FColor Drawn = Expected[Index];
		Wrong += FMath::Abs(Color.x - Drawn.R) > 0.51f || FMath::Abs(Color.y - Drawn.G) > 0.51f || FMath::Abs(Color.z - Drawn.B) > 0.51f;
		UsesSeen |= 1 << Tile.Use;
	}
	TestEqual(TEXT("pixels that differ"), Wrong, 0);
	TestEqual(TEXT("every use is in the picture"), UsesSeen, 63);
	TestEqual(TEXT("sRGB's middle grey"), Hlsl::LandforgeLinear(0.5f), 0.21404f);

	ULandforgeEconomy* Economy = ULandforgeEconomy::CreateEconomy(World, 0, Error);
	Economy->Advance(365.0 * 30);
	Economy->UpdateAtlasTextures(Textures);
	Economy->UpdateAtlasTextures(Textures);
	TestEqual(TEXT("new land use is uploaded once"), Textures.LandUse->StandInUploads, 2);
	TestEqual(TEXT("and the other two are left alone"), Textures.Regions->StandInUploads + Textures.Terrain->StandInUploads, 2);
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FAtlasMapCase, "Landforge.Atlas.MapTexture", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)
bool FAtlasMapCase::RunTest(const FString& Parameters)
{
	const ULandforgeWorld* World = Landforge::TestWorlds::BakePeak();
	const auto PixelsOf = [](UTexture2D* Texture) { return Texture->GetPlatformData()->Mips[0].BulkData.StandInBytes; };
	UTexture2D* Plain = ULandforgeAtlasLibrary::CreateMapTexture(World);
	TestTrue(TEXT("a pixel to a vertex, in sRGB"), Plain->GetSizeX() == 190 && Plain->GetSizeY() == 127 && Plain->SRGB && Plain->StandInUploads == 1);
	const TArray<uint8> Pixels = PixelsOf(Plain);
	const FColor* Sea = reinterpret_cast<const FColor*>(Pixels.GetData()) + 60 * 190 + 5;
	TestTrue(TEXT("the sea is in the west, blue and opaque"), Sea->B > Sea->R + 20 && Sea->A == 255);
	TestTrue(TEXT("an overlay changes it"), PixelsOf(ULandforgeAtlasLibrary::CreateMapTexture(World, ELandforgePictureKind::Biomes)) != Pixels);
	TestTrue(TEXT("a smaller one"), ULandforgeAtlasLibrary::CreateMapTexture(World, ELandforgePictureKind::Map, 64)->GetSizeX() <= 64);
	return TestNull(TEXT("a side below 0"), ULandforgeAtlasLibrary::CreateMapTexture(World, ELandforgePictureKind::Map, -1));
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FAtlasWatersCase, "Landforge.Atlas.Waters", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)
bool FAtlasWatersCase::RunTest(const FString& Parameters)
{
	FLandforgeBakeRequest Request;
	Request.RecipeToml = TEXT("size = 127\nextent_km = 12\n[[sketch.lakes]]\npoints_m = [[5000, 5000], [7000, 5000], [7000, 7000], [5000, 7000]]");
	ULandforgeWorld* World = Landforge::TestWorlds::Bake(Request);
	World->Origin = FVector(-700000, 300000, 5000);
	const TArray<FLandforgeRiver> Rivers = ULandforgeAtlasLibrary::GetRivers(World);
	const TArray<FLandforgeLake> Lakes = ULandforgeAtlasLibrary::GetLakes(World);
	TestTrue(TEXT("some have names"),
		Rivers.ContainsByPredicate([](const FLandforgeRiver& River) { return !River.Name.IsEmpty(); }) &&
			Lakes.ContainsByPredicate([](const FLandforgeLake& Lake) { return !Lake.Name.IsEmpty(); }));
	for (const FLandforgeRiver& River : Rivers)
	{
		const FLandforgeNearestRiver Source = World->FindNearestRiver(River.Points[0]);
		TestTrue(TEXT("the query finds a river at its source"), Source.Distance < 1 && River.Widths.Num() == River.Points.Num());
		const bool bFitsItsChannel = River.Widths[0] > 10 && River.Widths[0] < Source.Width + 1;
		TestTrue(TEXT("at its height, and in its channel"), Source.River != River.Id || (Source.Location.Equals(River.Points[0], 1) && bFitsItsChannel));
	}
	const FLandforgeGround Bed = World->GetGroundAt(World->Origin + FVector(600000, 600000, 0));
	const auto IsAtItsLevel = [&Bed](const FLandforgeLake& Lake) { return FMath::Abs(Lake.Outline[0].Z - Bed.Location.Z - Bed.WaterDepth) < 1; };
	return TestTrue(TEXT("the sketched lake's shore is at the water's height"), Bed.WaterDepth > 0 && Lakes.ContainsByPredicate(IsAtItsLevel));
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FAtlasNoWorldCase, "Landforge.Atlas.NoWorld", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)
bool FAtlasNoWorldCase::RunTest(const FString& Parameters)
{
	using FAtlas = ULandforgeAtlasLibrary;
	FString Error;
	TestEqual(TEXT("region"), FAtlas::GetRegion(nullptr, 0).Id, int32(INDEX_NONE));
	TestEqual(TEXT("look-up"), FAtlas::FindRegionAt(nullptr, FVector::ZeroVector), int32(INDEX_NONE));
	TestEqual(TEXT("lists"), FAtlas::FindRegionPath(nullptr, 0, 1).Num() + FAtlas::GetRoads(nullptr).Num() + FAtlas::GetPeaks(nullptr).Num(), 0);
	TestTrue(TEXT("waters"), FAtlas::GetRivers(nullptr).IsEmpty() && FAtlas::GetLakes(nullptr).IsEmpty());
	TestTrue(TEXT("textures"), FAtlas::CreateAtlasTextures(nullptr, nullptr).Regions == nullptr && !FAtlas::CreateMapTexture(nullptr));
	TestNull(TEXT("loading"), ULandforgeEconomy::LoadEconomyFromBytes(nullptr, {}, Error));
	ULandforgeEconomy* Unmade = NewObject<ULandforgeEconomy>(GetTransientPackage());
	Unmade->UpdateAtlasTextures({});
	TestEqual(TEXT("an economy that was never created"), Unmade->Advance(1.0).Num() + Unmade->GetPeople().Num() + Unmade->SaveEconomyToBytes().Num(), 0);
	return true;
}

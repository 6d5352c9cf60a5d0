// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeEditorAccess.h"

#include "LandforgeCalls.h"

#if WITH_EDITOR

namespace Landforge
{
int32 GetGeneratorVersion()
{
	return static_cast<int32>(lf_generator_version());
}

FLandforgeLandscapeView ViewAsLandscape(const FLandforgeWorldData& World)
{
	LfWorldInfo Info = Sized<LfWorldInfo>();
	const uint16_t* Heights = nullptr;
	SucceededOrLog(lf_world_info(World.GetHandle(), &Info));
	SucceededOrLog(lf_world_heights(World.GetHandle(), &Heights));
	const int32 Count = World.GetSize().X * World.GetSize().Y;

	FLandforgeLandscapeView View;
	View.QuadsPerSection = static_cast<int32>(Info.quads_per_section);
	View.SectionsPerSide = static_cast<int32>(Info.sections_per_side);
	View.Location = FVector(Info.location_cm[0], Info.location_cm[1], Info.location_cm[2]);
	View.Scale = FVector(Info.scale[0], Info.scale[1], Info.scale[2]);
	View.Heights = TArrayView<const uint16>(Heights, Count);
	for (size_t Index = 0; Index < Info.layer_count; ++Index)
	{
		LfLayer Layer = Sized<LfLayer>();
		SucceededOrLog(lf_world_layer(World.GetHandle(), Index, &Layer));
		View.Layers.Add(TArrayView<const uint8>(Layer.weights, Count));
	}
	for (size_t Index = 0; Index < Info.mask_count; ++Index)
	{
		LfMask Mask = Sized<LfMask>();
		SucceededOrLog(lf_world_mask(World.GetHandle(), Index, &Mask));
		View.Masks.Add(TArrayView<const uint8>(Mask.values, Count));
	}
	return View;
}

bool InspectHeightmap(const FLandforgeBakeRequest& Request, FLandforgeHeightmapReport& Out, FString& OutError)
{
	const LfContext* Context = GetContext(OutError);
	FRecipeHandle Recipe;
	LfHeightmapInfo Info = Sized<LfHeightmapInfo>();
	FBufferHandle Report;
	if (!Context || !MakeRecipe(Request, Recipe, OutError) || !Succeeded(lf_recipe_inspect_heightmap(Recipe.Get(), Context, &Info, Report.Out()), OutError))
	{
		return false;
	}
	Out.Text = ToFString(Report.Get());
	Out.SuggestedSize = FIntPoint(static_cast<int32>(Info.suggested_width), static_cast<int32>(Info.suggested_height));
	return true;
}

bool GetNearestSize(FIntPoint Size, FIntPoint& Out, FString& OutError)
{
	LfLayout Layout = Sized<LfLayout>();
	if (!IsLibraryUsable(OutError) || !Succeeded(lf_layout_nearest(static_cast<uint32_t>(Size.X), static_cast<uint32_t>(Size.Y), &Layout), OutError))
	{
		return false;
	}
	Out = FIntPoint(static_cast<int32>(Layout.width), static_cast<int32>(Layout.height));
	return true;
}

bool GetHeightRange(double LocationZCm, double ScaleZ, double& OutLowM, double& OutHighM, FString& OutError)
{
	FRecipeHandle Recipe;
	FBufferHandle Low;
	FBufferHandle High;
	if (!IsLibraryUsable(OutError) || !Succeeded(lf_recipe_create(nullptr, Recipe.Out()), OutError) ||
		!Succeeded(lf_recipe_pin_height_range(Recipe.Get(), LocationZCm, ScaleZ), OutError))
	{
		return false;
	}
	if (!Succeeded(lf_recipe_get(Recipe.Get(), "unreal.low_m", Low.Out()), OutError) ||
		!Succeeded(lf_recipe_get(Recipe.Get(), "unreal.high_m", High.Out()), OutError))
	{
		return false;
	}
	OutLowM = FCString::Atod(*ToFString(Low.Get()));
	OutHighM = FCString::Atod(*ToFString(High.Get()));
	return true;
}

FLandforgeBakeImage MakeHeightImage(const TArray<uint16>& Heights, int32 Width)
{
	FLandforgeBakeImage Image;
	Image.Format = LF_PIXELS_U16;
	Image.Width = Width;
	Image.Pixels.Append(reinterpret_cast<const uint8*>(Heights.GetData()), Heights.Num() * static_cast<int32>(sizeof(uint16)));
	return Image;
}
}

#endif

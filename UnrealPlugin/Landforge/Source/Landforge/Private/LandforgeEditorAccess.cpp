// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeEditorAccess.h"

#include "LandforgeCalls.h"

#if WITH_EDITOR

namespace Landforge
{
/** The library gives a road a point to a cell, which is more than a spline needs. */
static constexpr size_t RoadPointStride = 4;
static constexpr int32 SettlementRingPoints = 12;

static FLandforgeFeatureShape& AddFeatureShape(TArray<FLandforgeFeatureShape>& Shapes, ELandforgeFeatureKind Kind, size_t Id)
{
	FLandforgeFeatureShape& Shape = Shapes.AddDefaulted_GetRef();
	Shape.Info.Kind = Kind;
	Shape.Info.Id = static_cast<int32>(Id);
	return Shape;
}

/** The actor stands on the first point. */
static void AddShapePoint(FLandforgeFeatureShape& Shape, double XM, double YM, double ZM)
{
	Shape.Points.Add(FVector(XM, YM, ZM) * CmPerM);
	Shape.Location = Shape.Points[0];
}

static float FeatureCm(double Metres)
{
	return static_cast<float>(Metres * CmPerM);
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

void ListWater(const FLandforgeWorldData& World, TArray<FLandforgeFeatureShape>& Out)
{
	for (size_t Id = 0; Id < static_cast<size_t>(World.GetRiverCount()); ++Id)
	{
		LfRiver River = Sized<LfRiver>();
		SucceededOrLog(lf_world_river(World.GetHandle(), Id, &River));
		TArray<LfRiverPoint> Points;
		Points.SetNumZeroed(static_cast<int32>(River.point_count));
		SucceededOrLog(lf_world_river_points(World.GetHandle(), Id, Points.GetData(), River.point_count));
		FLandforgeFeatureShape& Shape = AddFeatureShape(Out, ELandforgeFeatureKind::River, Id);
		LfText Name = {};
		SucceededOrLog(lf_atlas_river_name(World.GetHandle(), Id, &Name));
		Shape.Info.Name = ToFString(Name);
		for (const LfRiverPoint& Point : Points)
		{
			AddShapePoint(Shape, Point.x_m, Point.y_m, Point.surface_m);
			Shape.Info.WidthsCm.Add(FeatureCm(Point.width_m));
			Shape.Info.DepthsCm.Add(FeatureCm(Point.depth_m));
			Shape.Info.SpeedsCm.Add(FeatureCm(Point.speed_m_s));
		}
	}
	for (size_t Id = 0; Id < static_cast<size_t>(World.GetLakeCount()); ++Id)
	{
		LfLake Lake = Sized<LfLake>();
		SucceededOrLog(lf_world_lake(World.GetHandle(), Id, &Lake));
		TArray<LfPoint> Points;
		Points.SetNumZeroed(static_cast<int32>(Lake.point_count));
		SucceededOrLog(lf_world_lake_outline(World.GetHandle(), Id, Points.GetData(), Lake.point_count));
		FLandforgeFeatureShape& Shape = AddFeatureShape(Out, ELandforgeFeatureKind::Lake, Id);
		LfText Name = {};
		SucceededOrLog(lf_atlas_lake_name(World.GetHandle(), Id, &Name));
		Shape.Info.Name = ToFString(Name);
		for (const LfPoint& Point : Points)
		{
			AddShapePoint(Shape, Point.x_m, Point.y_m, Lake.level_m);
		}
	}
	const FBox& Bounds = World.GetBounds();
	if (Bounds.Min.Z < 0.0)
	{
		FLandforgeFeatureShape& Shape = AddFeatureShape(Out, ELandforgeFeatureKind::Sea, 0);
		Shape.Points = {FVector(0.0, 0.0, 0.0), FVector(Bounds.Max.X, 0.0, 0.0), FVector(Bounds.Max.X, Bounds.Max.Y, 0.0), FVector(0.0, Bounds.Max.Y, 0.0)};
	}
}

void ListPlaces(const FLandforgeWorldData& World, TArray<FLandforgeFeatureShape>& Out)
{
	LfAtlasInfo Counts = Sized<LfAtlasInfo>();
	SucceededOrLog(lf_atlas_info(World.GetHandle(), &Counts));
	for (size_t Id = 0; Id < Counts.settlement_count; ++Id)
	{
		LfSettlement Place = Sized<LfSettlement>();
		SucceededOrLog(lf_atlas_settlement(World.GetHandle(), Id, &Place));
		FLandforgeFeatureShape& Shape = AddFeatureShape(Out, ELandforgeFeatureKind::Settlement, Id);
		Shape.Info.Name = ToFString(Place.name);
		Shape.Info.Population = static_cast<int32>(Place.population);
		Shape.Location = FVector(Place.position_m[0], Place.position_m[1], Place.position_m[2]) * CmPerM;
		for (int32 Step = 0; Step < SettlementRingPoints; ++Step)
		{
			Shape.Points.Add(Shape.Location + FRotator(0.0, 360.0 * Step / SettlementRingPoints, 0.0).Vector() * (Place.radius_m * CmPerM));
		}
		static_assert(LF_SETTLEMENT_HAMLET == 0 && LF_SETTLEMENT_CITY == 3, "the tags are in this order");
		const TCHAR* const SizeTags[] = {TEXT("Landforge.Hamlet"), TEXT("Landforge.Village"), TEXT("Landforge.Town"), TEXT("Landforge.City")};
		Shape.Tags.Add(FName(SizeTags[FMath::Min<uint32>(Place.kind, LF_SETTLEMENT_CITY)]));
		if (Place.harbour)
		{
			Shape.Tags.Add(FName(TEXT("Landforge.Harbour")));
		}
	}
	for (size_t Id = 0; Id < Counts.road_count; ++Id)
	{
		LfRoad Road = Sized<LfRoad>();
		SucceededOrLog(lf_atlas_road(World.GetHandle(), Id, &Road));
		TArray<LfRoadPoint> Points;
		Points.SetNumZeroed(static_cast<int32>(Road.point_count));
		SucceededOrLog(lf_atlas_road_points(World.GetHandle(), Id, Points.GetData(), Road.point_count));
		FLandforgeFeatureShape& Shape = AddFeatureShape(Out, ELandforgeFeatureKind::Road, Id);
		for (size_t Index = 0; Index < Road.point_count; ++Index)
		{
			if (Index % RoadPointStride == 0 || Index + 1 == Road.point_count)
			{
				const LfRoadPoint& Point = Points[static_cast<int32>(Index)];
				AddShapePoint(Shape, Point.x_m, Point.y_m, Point.height_m);
				Shape.Info.WidthsCm.Add(FeatureCm(Road.width_m));
			}
		}
	}
}

bool DrawPicture(const FLandforgeWorldData& World, EPictureKind Kind, int32 MaxSide, FLandforgePicture& Out, FString& OutError)
{
	const LfContext* Context = GetContext(OutError);
	const uint32_t Base = Kind == EPictureKind::Perspective ? LF_PICTURE_VIEW : LF_PICTURE_MAP;
	uint32_t Width = 0;
	uint32_t Height = 0;
	FBufferHandle Buffer;
	const uint8_t* Bytes = nullptr;
	size_t ByteCount = 0;
	if (!Context || !Succeeded(lf_world_picture(World.GetHandle(), Context, Base, static_cast<uint32_t>(MaxSide), &Width, &Height, Buffer.Out()), OutError) ||
		!Succeeded(lf_buffer_view(Buffer.Get(), &Bytes, &ByteCount), OutError))
	{
		return false;
	}
	Out.Size = FIntPoint(static_cast<int32>(Width), static_cast<int32>(Height));
	Out.Pixels.SetNumUninitialized(Out.Size.X * Out.Size.Y);
	FMemory::Memcpy(Out.Pixels.GetData(), Bytes, ByteCount);
	if (Kind < EPictureKind::Plates)
	{
		return true;
	}
	const uint32_t Overlays[] = {LF_OVERLAY_PLATES, LF_OVERLAY_RAINFALL, LF_OVERLAY_BIOMES, LF_OVERLAY_LAND_USE, LF_OVERLAY_REGIONS};
	const uint32_t Overlay = Overlays[static_cast<int32>(Kind) - static_cast<int32>(EPictureKind::Plates)];
	return Succeeded(
		lf_atlas_overlay(World.GetHandle(), Context, Overlay, Width, Height, reinterpret_cast<uint8_t*>(Out.Pixels.GetData()), ByteCount), OutError);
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

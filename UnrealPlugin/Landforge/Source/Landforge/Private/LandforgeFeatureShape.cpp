// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeFeatureShape.h"

#include "LandforgeCalls.h"
#include "LandforgeWorldData.h"

FVector FLandforgeFeatureShape::GetScaleAt(int32 Index) const
{
	return FVector(1.0, Info.WidthsCm.IsValidIndex(Index) ? Info.WidthsCm[Index] / Landforge::CmPerM : 1.0, 1.0);
}

namespace Landforge
{
/** The library gives a road a point to a cell. Its spline keeps those that it needs to stay this near. */
static constexpr double RoadSidewaysCm = 50.0;
static constexpr double RoadHeightCm = 10.0;
static constexpr int32 SettlementRingPoints = 12;

static FLandforgeFeatureShape& AddFeatureShape(TArray<FLandforgeFeatureShape>& Shapes, ELandforgeFeatureKind Kind, size_t Id, uint64_t Uid)
{
	FLandforgeFeatureShape& Shape = Shapes.AddDefaulted_GetRef();
	Shape.Info.Kind = Kind;
	Shape.Info.Id = static_cast<int32>(Id);
	Shape.Info.Uid = static_cast<int64>(Uid);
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

/** Douglas and Peucker's method, with an error that counts in tolerances. */
TArray<int32> ThinLine(const TArray<FVector>& Points, double SidewaysCm, double HeightCm)
{
	TArray<int32> Kept;
	TArray<int32> Ahead;
	if (!Points.IsEmpty())
	{
		Kept.Add(0);
	}
	if (Points.Num() > 1)
	{
		Ahead.Add(Points.Num() - 1);
	}
	while (!Ahead.IsEmpty())
	{
		const FVector& From = Points[Kept.Last()];
		const FVector Along = Points[Ahead.Last()] - From;
		const FVector Level(Along.X, Along.Y, 0.0);
		int32 Worst = INDEX_NONE;
		double WorstError = 1.0;
		for (int32 Index = Kept.Last() + 1; Index < Ahead.Last(); ++Index)
		{
			const double Share = FMath::Clamp(FVector::DotProduct(Points[Index] - From, Level) / FMath::Max(Level.SizeSquared(), 1.0), 0.0, 1.0);
			const FVector Offset = Points[Index] - (From + Along * Share);
			const double Error = FMath::Max(Offset.Size2D() / SidewaysCm, FMath::Abs(Offset.Z) / HeightCm);
			if (Error > WorstError)
			{
				Worst = Index;
				WorstError = Error;
			}
		}
		if (Worst == INDEX_NONE)
		{
			Kept.Add(Ahead.Pop());
		}
		else
		{
			Ahead.Add(Worst);
		}
	}
	return Kept;
}

static TArray<float> MeasureChannel(const FLandforgeWorldData& World, size_t Id, const TArray<LfRiverPoint>& Points)
{
	TArray<float> WidthsCm;
	for (const LfRiverPoint& Point : Points)
	{
		const LfPoint At = {Point.x_m, Point.y_m};
		LfNearestRiver Nearest = {};
		SucceededOrLog(lf_world_nearest_rivers(World.GetHandle(), &At, &Nearest, 1));

		// Where it joins a larger river, that one may answer.
		const bool bOwn = Nearest.river == Id || WidthsCm.IsEmpty();
		WidthsCm.Add(bOwn ? FeatureCm(Nearest.width_m) : WidthsCm.Last());
	}
	return WidthsCm;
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
		FLandforgeFeatureShape& Shape = AddFeatureShape(Out, ELandforgeFeatureKind::River, Id, River.uid);
		LfText Name = {};
		SucceededOrLog(lf_atlas_river_name(World.GetHandle(), Id, &Name));
		Shape.Info.Name = ToFString(Name);
		Shape.Info.ChannelWidthsCm = MeasureChannel(World, Id, Points);
		for (const LfRiverPoint& Point : Points)
		{
			AddShapePoint(Shape, Point.x_m, Point.y_m, Point.surface_m);
			Shape.Info.WidthsCm.Add(FeatureCm(Point.width_m));
			Shape.Info.DepthsCm.Add(FeatureCm(Point.depth_m));
			Shape.Info.SpeedsCmPerSecond.Add(FeatureCm(Point.speed_m_s));
		}
	}
	for (size_t Id = 0; Id < static_cast<size_t>(World.GetLakeCount()); ++Id)
	{
		LfLake Lake = Sized<LfLake>();
		SucceededOrLog(lf_world_lake(World.GetHandle(), Id, &Lake));
		TArray<LfPoint> Points;
		Points.SetNumZeroed(static_cast<int32>(Lake.point_count));
		SucceededOrLog(lf_world_lake_outline(World.GetHandle(), Id, Points.GetData(), Lake.point_count));
		FLandforgeFeatureShape& Shape = AddFeatureShape(Out, ELandforgeFeatureKind::Lake, Id, Lake.uid);
		LfText Name = {};
		SucceededOrLog(lf_atlas_lake_name(World.GetHandle(), Id, &Name));
		Shape.Info.Name = ToFString(Name);
		for (const LfPoint& Point : Points)
		{
			AddShapePoint(Shape, Point.x_m, Point.y_m, Lake.level_m);
		}
	}
	const FBox& Bounds = World.GetBounds();
	if (World.HasSea() && Bounds.Min.Z < 0.0)
	{
		FLandforgeFeatureShape& Shape = AddFeatureShape(Out, ELandforgeFeatureKind::Sea, 0, 0);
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
		FLandforgeFeatureShape& Shape = AddFeatureShape(Out, ELandforgeFeatureKind::Settlement, Id, Place.uid);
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
		FLandforgeFeatureShape& Shape = AddFeatureShape(Out, ELandforgeFeatureKind::Road, Id, Road.uid);
		TArray<FVector> Line;
		for (const LfRoadPoint& Point : Points)
		{
			Line.Add(FVector(Point.x_m, Point.y_m, Point.height_m) * CmPerM);
		}
		for (const int32 Index : ThinLine(Line, RoadSidewaysCm, RoadHeightCm))
		{
			AddShapePoint(Shape, Points[Index].x_m, Points[Index].y_m, Points[Index].height_m);
			Shape.Info.WidthsCm.Add(FeatureCm(Road.width_m));
		}
	}
}
}

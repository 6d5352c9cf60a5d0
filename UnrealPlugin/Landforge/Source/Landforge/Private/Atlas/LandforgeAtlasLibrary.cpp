// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Atlas/LandforgeAtlasLibrary.h"

#include "Atlas/LandforgeAtlasCalls.h"

static_assert(static_cast<uint32>(ELandforgeSettlementKind::City) == LF_SETTLEMENT_CITY);
static_assert(static_cast<uint32>(ELandforgeTravel::ByWater) == LF_TRAVEL_BY_WATER && static_cast<uint32>(ELandforgeTravel::Any) == LF_TRAVEL_ANY);

namespace Landforge::Atlas
{
static LfAtlasInfo InfoOf(const ULandforgeWorld* World)
{
	LfAtlasInfo Info = Sized<LfAtlasInfo>();
	SucceededOrLog(lf_atlas_info(HandleOf(World), &Info));
	return Info;
}

static LfWorldInfo WorldInfoOf(const ULandforgeWorld* World)
{
	LfWorldInfo Info = Sized<LfWorldInfo>();
	SucceededOrLog(lf_world_info(HandleOf(World), &Info));
	return Info;
}

static FString WaterNameOf(LfStatus (*Ask)(const LfWorld*, size_t, LfText*), const ULandforgeWorld* World, size_t Index)
{
	LfText Name = {};
	SucceededOrLog(Ask(HandleOf(World), Index, &Name));
	return ToFString(Name);
}

/** One of the lists that belong to a region, a road, a river or a lake. */
template <class ItemType>
static TArray<ItemType> CopyList(LfStatus (*Copy)(const LfWorld*, size_t, ItemType*, size_t), const ULandforgeWorld* World, size_t Index, size_t Count)
{
	TArray<ItemType> Items;
	Items.SetNumZeroed(static_cast<int32>(Count));
	SucceededOrLog(Copy(HandleOf(World), Index, Items.GetData(), Count));
	return Items;
}

static FVector LocationOf(const ULandforgeWorld* World, const double (&PositionM)[3])
{
	return World->ToLocation(FVector(PositionM[0], PositionM[1], PositionM[2]));
}
}

int32 ULandforgeAtlasLibrary::GetRegionCount(const ULandforgeWorld* World)
{
	return static_cast<int32>(Landforge::Atlas::InfoOf(World).region_count);
}

FLandforgeRegion ULandforgeAtlasLibrary::GetRegion(const ULandforgeWorld* World, int32 Region)
{
	using namespace Landforge::Atlas;
	FLandforgeRegion Result;
	LfRegion Found = Landforge::Sized<LfRegion>();
	if (!Landforge::SucceededOrLog(lf_atlas_region(HandleOf(World), ToIndex(Region), &Found)))
	{
		return Result;
	}
	Result.Id = Region;
	Result.Center = World->ToLocation(FVector(Found.centre.x_m, Found.centre.y_m, Found.height_m));
	for (const LfPoint& Corner : CopyList(lf_atlas_region_outline, World, ToIndex(Region), Found.point_count))
	{
		Result.Outline.Add(World->ToLocation(FVector(Corner.x_m, Corner.y_m, Found.height_m)));
	}
	for (const LfNeighbour& Beside : CopyList(lf_atlas_region_neighbours, World, ToIndex(Region), Found.neighbour_count))
	{
		FLandforgeNeighbor& Neighbor = Result.Neighbors.AddDefaulted_GetRef();
		Neighbor.Region = ToNumber(Beside.region);
		Neighbor.FlowM3PerSecond = Beside.flow_m3_s;
	}
	Result.AreaKm2 = Found.area_km2;
	Result.LandUse = ToLandUse(Found.land_use);
	Result.RainfallMmPerYear = Found.rainfall_mm_yr;
	Result.Biome = static_cast<ELandforgeBiome>(Found.biome);
	Result.Settlement = ToNumber(Found.settlement);
	return Result;
}

int32 ULandforgeAtlasLibrary::FindRegionAt(const ULandforgeWorld* World, FVector Location)
{
	const FVector MapM = World ? World->ToMapM(Location) : FVector::ZeroVector;
	uint32_t Region = LF_NONE;
	Landforge::SucceededOrLog(lf_atlas_region_at(Landforge::Atlas::HandleOf(World), MapM.X, MapM.Y, &Region));
	return Landforge::Atlas::ToNumber(Region);
}

TArray<int32> ULandforgeAtlasLibrary::FindRegionPath(const ULandforgeWorld* World, int32 From, int32 To, ELandforgeTravel Travel)
{
	using namespace Landforge::Atlas;
	TArray<int32> Path;
	Path.SetNumZeroed(GetRegionCount(World));
	size_t Found = 0;
	uint32_t* const Regions = reinterpret_cast<uint32_t*>(Path.GetData());
	Landforge::SucceededOrLog(lf_atlas_path(HandleOf(World), ToIndex(From), ToIndex(To), static_cast<uint32_t>(Travel), Regions, ToIndex(Path.Num()), &Found));
	Path.SetNum(static_cast<int32>(Found));
	return Path;
}

TArray<FLandforgeSettlement> ULandforgeAtlasLibrary::GetSettlements(const ULandforgeWorld* World)
{
	using namespace Landforge::Atlas;
	TArray<FLandforgeSettlement> Settlements;
	LfSettlement Found = Landforge::Sized<LfSettlement>();
	for (size_t Index = 0, Count = InfoOf(World).settlement_count;
		Index < Count && Landforge::SucceededOrLog(lf_atlas_settlement(HandleOf(World), Index, &Found)); ++Index)
	{
		FLandforgeSettlement& Settlement = Settlements.AddDefaulted_GetRef();
		Settlement.Id = static_cast<int32>(Index);
		Settlement.Name = Landforge::ToFString(Found.name);
		Settlement.Kind = static_cast<ELandforgeSettlementKind>(Found.kind);
		Settlement.Location = LocationOf(World, Found.position_m);
		Settlement.Radius = Found.radius_m * Landforge::CmPerM;
		Settlement.Population = ToNumber(Found.population);
		Settlement.Region = ToNumber(Found.region);
		Settlement.bHarbour = Found.harbour;
	}
	return Settlements;
}

TArray<FLandforgeRoad> ULandforgeAtlasLibrary::GetRoads(const ULandforgeWorld* World)
{
	using namespace Landforge::Atlas;
	TArray<FLandforgeRoad> Roads;
	LfRoad Found = Landforge::Sized<LfRoad>();
	for (size_t Index = 0, Count = InfoOf(World).road_count; Index < Count && Landforge::SucceededOrLog(lf_atlas_road(HandleOf(World), Index, &Found)); ++Index)
	{
		FLandforgeRoad& Road = Roads.AddDefaulted_GetRef();
		for (const LfRoadPoint& Point : CopyList(lf_atlas_road_points, World, Index, Found.point_count))
		{
			Road.Points.Add(World->ToLocation(FVector(Point.x_m, Point.y_m, Point.height_m)));
		}
		for (const LfBridge& Span : CopyList(lf_atlas_road_bridges, World, Index, Found.bridge_count))
		{
			FLandforgeBridge& Bridge = Road.Bridges.AddDefaulted_GetRef();
			Bridge.River = ToNumber(Span.river);
			Bridge.Start = Road.Points[ToNumber(Span.first_point)];
			Bridge.End = Road.Points[ToNumber(Span.last_point)];
		}
		Road.Id = static_cast<int32>(Index);
		Road.Width = Found.width_m * Landforge::CmPerM;
		Road.Length = Found.length_m * Landforge::CmPerM;
		Road.FromSettlement = ToNumber(Found.settlements[0]);
		Road.ToSettlement = ToNumber(Found.settlements[1]);
	}
	return Roads;
}

TArray<FLandforgePeak> ULandforgeAtlasLibrary::GetPeaks(const ULandforgeWorld* World)
{
	using namespace Landforge::Atlas;
	TArray<FLandforgePeak> Peaks;
	LfPeak Found = Landforge::Sized<LfPeak>();
	for (size_t Index = 0, Count = InfoOf(World).peak_count; Index < Count && Landforge::SucceededOrLog(lf_atlas_peak(HandleOf(World), Index, &Found)); ++Index)
	{
		FLandforgePeak& Peak = Peaks.AddDefaulted_GetRef();
		Peak.Name = Landforge::ToFString(Found.name);
		Peak.Location = LocationOf(World, Found.position_m);
	}
	return Peaks;
}

TArray<FLandforgeRiver> ULandforgeAtlasLibrary::GetRivers(const ULandforgeWorld* World)
{
	using namespace Landforge::Atlas;
	TArray<FLandforgeRiver> Rivers;
	LfRiver Found = Landforge::Sized<LfRiver>();
	for (size_t Index = 0, Count = WorldInfoOf(World).river_count; Index < Count && Landforge::SucceededOrLog(lf_world_river(HandleOf(World), Index, &Found));
		++Index)
	{
		FLandforgeRiver& River = Rivers.AddDefaulted_GetRef();
		River.Id = static_cast<int32>(Index);
		River.Name = WaterNameOf(lf_atlas_river_name, World, Index);
		for (const LfRiverPoint& Point : CopyList(lf_world_river_points, World, Index, Found.point_count))
		{
			River.Points.Add(World->ToLocation(FVector(Point.x_m, Point.y_m, Point.surface_m)));
			River.Widths.Add(Point.width_m * Landforge::CmPerM);
		}
	}
	return Rivers;
}

TArray<FLandforgeLake> ULandforgeAtlasLibrary::GetLakes(const ULandforgeWorld* World)
{
	using namespace Landforge::Atlas;
	TArray<FLandforgeLake> Lakes;
	LfLake Found = Landforge::Sized<LfLake>();
	for (size_t Index = 0, Count = WorldInfoOf(World).lake_count; Index < Count && Landforge::SucceededOrLog(lf_world_lake(HandleOf(World), Index, &Found));
		++Index)
	{
		FLandforgeLake& Lake = Lakes.AddDefaulted_GetRef();
		Lake.Id = static_cast<int32>(Index);
		Lake.Name = WaterNameOf(lf_atlas_lake_name, World, Index);
		for (const LfPoint& Point : CopyList(lf_world_lake_outline, World, Index, Found.point_count))
		{
			Lake.Outline.Add(World->ToLocation(FVector(Point.x_m, Point.y_m, Found.level_m)));
		}
	}
	return Lakes;
}

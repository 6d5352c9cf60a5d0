// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Atlas/LandforgeAtlasLibrary.h"
#include "Atlas/LandforgeEconomy.h"
#include "LandforgeBake.h"
#include "LandforgeWorld.h"
#include "Misc/AutomationTest.h"
#include "Tests/LandforgeTestWorlds.h"

#if WITH_DEV_AUTOMATION_TESTS

namespace Landforge::AtlasTests
{
/** Away from the level's origin, so that a forgotten offset shows. */
static ULandforgeWorld* Bake(const TCHAR* MoreKeys)
{
	FLandforgeBakeRequest Request;
	Request.RecipeToml = FString(TEXT("preset = 'lowlands'\nsize = '253x127'\n")) + MoreKeys;
	ULandforgeWorld* World = TestWorlds::Bake(Request);
	if (World)
	{
		World->Origin = FVector(-700000.0, 300000.0, 5000.0);
	}
	return World;
}
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FLandforgeAtlasPlacesTest, "Landforge.Atlas.Places", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)
bool FLandforgeAtlasPlacesTest::RunTest(const FString& Parameters)
{
	using FAtlas = ULandforgeAtlasLibrary;
	const ULandforgeWorld* World = Landforge::AtlasTests::Bake(TEXT("atlas.regions = 200"));
	const TArray<FLandforgeSettlement> Settlements = FAtlas::GetSettlements(World);
	const TArray<FLandforgeRoad> Roads = FAtlas::GetRoads(World);
	const TArray<FLandforgePeak> Peaks = FAtlas::GetPeaks(World);
	if (!TestTrue(TEXT("there are settlements, roads and peaks"), Settlements.Num() > 1 && Roads.Num() > 0 && Peaks.Num() > 0))
	{
		return false;
	}
	for (const FLandforgeSettlement& Settlement : Settlements)
	{
		TestTrue(TEXT("a settlement has a name and people"), !Settlement.Name.IsEmpty() && Settlement.Population > 0);
		TestEqual(TEXT("it stands on the ground"), Settlement.Location.Z, World->GetHeightAt(Settlement.Location), 0.1);
		TestEqual(TEXT("it stands in its region"), FAtlas::FindRegionAt(World, Settlement.Location), Settlement.Region);
	}
	TestEqual(TEXT("the first road starts at its settlement"), Roads[0].Points[0], Settlements[Roads[0].FromSettlement].Location, 50.0f);
	for (const FLandforgeRoad& Road : Roads)
	{
		double Length = 0.0;
		for (int32 Index = 1; Index < Road.Points.Num(); ++Index)
		{
			Length += FVector::Dist2D(Road.Points[Index - 1], Road.Points[Index]);
		}
		TestEqual(TEXT("a road's length is in centimetres"), Road.Length, Length, 1.0);
		for (const FLandforgeBridge& Bridge : Road.Bridges)
		{
			TestTrue(TEXT("a bridge is at a river"), World->FindNearestRiver(Bridge.Start).Distance <= FVector::Dist2D(Bridge.Start, Bridge.End));
		}
	}
	TestEqual(TEXT("a peak is on the ground"), Peaks[0].Location.Z, World->GetHeightAt(Peaks[0].Location), 0.1);

	double AreaKm2 = 0.0;
	for (int32 Id = 0; Id < FAtlas::GetRegionCount(World); ++Id)
	{
		const FLandforgeRegion Region = FAtlas::GetRegion(World, Id);
		const FLandforgeLandUse& Use = Region.LandUse;
		AreaKm2 += Use.ForestKm2 + Use.HabitationKm2 + Use.FarmKm2 + Use.BareKm2 + Use.MountainKm2 + Use.WaterKm2;
		TestEqual(TEXT("its outline is round its centre"), FAtlas::FindRegionAt(World, (Region.Center + Region.Outline[0]) / 2.0), Id);
		TestEqual(TEXT("a neighbour is a step away"), FAtlas::FindRegionPath(World, Id, Region.Neighbors[0].Region, ELandforgeTravel::Any).Last(),
			Region.Neighbors[0].Region);
	}
	const FVector Size = World->GetBounds().GetSize();
	TestEqual(TEXT("land use covers the map"), AreaKm2, Size.X * Size.Y / 1e10, 1e-3);
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FLandforgeAtlasEconomyTest, "Landforge.Atlas.Economy", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)
bool FLandforgeAtlasEconomyTest::RunTest(const FString& Parameters)
{
	const ULandforgeWorld* World = Landforge::AtlasTests::Bake(TEXT("atlas.regions = 200"));
	FString Error;
	ULandforgeEconomy* Economy = ULandforgeEconomy::CreateEconomy(World, 3, Error);
	if (!TestNotNull(TEXT("the economy"), Economy))
	{
		return false;
	}
	TestEqual(TEXT("it starts as the atlas has it"), Economy->GetSettlementState(0).Population, ULandforgeAtlasLibrary::GetSettlements(World)[0].Population);
	int32 Wooded = 0;
	double MostKm2 = 0.0;
	for (int32 Id = 0; Id < ULandforgeAtlasLibrary::GetRegionCount(World); ++Id)
	{
		const FLandforgeRegion Region = ULandforgeAtlasLibrary::GetRegion(World, Id);
		if (Region.Settlement != INDEX_NONE && Region.LandUse.ForestKm2 > MostKm2)
		{
			Wooded = Id;
			MostKm2 = Region.LandUse.ForestKm2;
		}
	}
	const double ForestKm2 = Economy->GetLandUse(Wooded).ForestKm2;
	const FLandforgeOutcome Nowhere = Economy->GiveOrder(ELandforgeOrder::FellWood, -1, 0.01);
	TestFalse(TEXT("an order for no region"), Nowhere.bSucceeded);
	TestTrue(TEXT("says why"), Nowhere.Error.Contains(TEXT("no region")));
	TestTrue(TEXT("an order for a wood"), Economy->GiveOrder(ELandforgeOrder::FellWood, Wooded, 0.01).bSucceeded);
	ULandforgeEconomy* Loaded = ULandforgeEconomy::LoadEconomyFromBytes(World, Economy->SaveEconomyToBytes(), Error);
	if (!TestNotNull(TEXT("the loaded economy"), Loaded))
	{
		return false;
	}

	const TArray<FLandforgeEconomyEvent> Events = Economy->Advance(365.0);
	const auto IsDone = [Wooded](const FLandforgeEconomyEvent& Event)
	{ return Event.Kind == ELandforgeEconomyEventKind::OrderDone && Event.Region == Wooded && Event.Text.Contains(TEXT("felled 1.0 ha")); };
	TestTrue(TEXT("an event ends the order"), Events.ContainsByPredicate(IsDone));
	TestTrue(TEXT("the wood is smaller"), Economy->GetLandUse(Wooded).ForestKm2 < ForestKm2 - 0.005);
	int32 Heard = 0;
	for (int32 Frame = 0; Frame < 365 * 60; ++Frame)
	{
		Heard += Loaded->Advance(1.0 / 60.0).Num();
	}
	TestEqual(TEXT("frames add up to the year"), Loaded->GetElapsedDays(), 365.0);
	TestEqual(TEXT("each event is given once"), Heard, Events.Num());
	TestEqual(TEXT("frames end in the same state"), Loaded->GetSettlementState(0).FoodKg, Economy->GetSettlementState(0).FoodKg, 0.0);
	TestTrue(TEXT("people have names"), Economy->GetPeople().Num() > 20 && Economy->GetPeople()[0].Name.Contains(TEXT(" ")));
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FLandforgeAtlasOffTest, "Landforge.Atlas.SwitchedOff", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)
bool FLandforgeAtlasOffTest::RunTest(const FString& Parameters)
{
	const ULandforgeWorld* World = Landforge::AtlasTests::Bake(TEXT("atlas.enabled = false"));
	TestEqual(TEXT("no regions"), ULandforgeAtlasLibrary::GetRegionCount(World), 0);
	TestEqual(TEXT("no settlements"), ULandforgeAtlasLibrary::GetSettlements(World).Num(), 0);
	FString Error;
	TestNull(TEXT("no economy"), ULandforgeEconomy::CreateEconomy(World, 0, Error));
	TestTrue(TEXT("the reason names the key"), Error.Contains(TEXT("atlas.enabled")));
	return true;
}

#endif

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Engine/HitResult.h"
#include "Engine/World.h"
#include "LandforgeMeshData.h"
#include "LandforgeTerrain.h"
#include "LandforgeWorldAsset.h"
#include "Misc/AutomationTest.h"
#include "Tests/AutomationCommon.h"
#include "Tests/LandforgeTestWorlds.h"
#include "UObject/Package.h"

#if WITH_DEV_AUTOMATION_TESTS

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FLandforgeQueriesTest, "Landforge.Runtime.QueriesFindThePeakInTheNorthEast", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLandforgeQueriesTest::RunTest(const FString&)
{
	ULandforgeWorld* Baked = Landforge::TestWorlds::BakePeak();
	if (!Baked)
	{
		return false;
	}
	const FVector Origin(-70000.0, 5000.0, 1200.0);
	const FVector Summit = Origin + Landforge::TestWorlds::PeakSummit;
	Baked->Origin = Origin;
	TestEqual(TEXT("the far corner"), Baked->GetBounds().Max, Origin + FVector(189000.0, 126000.0, 33000.0), 2.0f);
	TestEqual(TEXT("the summit"), Baked->GetHeightAt(Summit), Summit.Z, 2.0);

	const TArray<FLandforgeGround> Grounds =
		Baked->GetGroundsAt({Summit + FVector(0.0, -10000.0, 0.0), Origin + FVector(10000.0, 60000.0, 0.0), Origin + FVector(-100.0, 0.0, 0.0)});
	TestEqual(TEXT("the north face"), Grounds[0].Normal, FVector(-0.025, -1.5, 1.0).GetSafeNormal(), 0.01f);
	TestEqual(TEXT("its slope"), Grounds[0].Slope, 56.3f, 0.3f);
	TestEqual(TEXT("it is dry"), Grounds[0].WaterDepth, 0.0);
	TestTrue(TEXT("its main layer is there"), Baked->GetWeightAt(Grounds[0].Layer, Grounds[0].Location) > 0.3f);
	TestEqual(TEXT("the sea's depth"), Grounds[1].WaterDepth, 500.0, 2.0);
	TestTrue(TEXT("the sea's biome"), Grounds[1].Biome == ELandforgeBiome::Sea && Grounds[0].Biome != ELandforgeBiome::Sea);
	TestTrue(TEXT("the map's edge"), Grounds[1].bOnMap && !Grounds[2].bOnMap);

	// Looking south at half the cone's height, past it and at it.
	const FVector Eye = Summit + FVector(0.0, -25000.0, -15000.0);
	const TArray<FLandforgeRayHit> Hits = Baked->CastRays({Eye}, {Eye + FVector(-50000.0, 0.0, 0.0), Eye + FVector(0.0, 50000.0, 0.0)});
	TestTrue(TEXT("only the second ray hits"), !Hits[0].bHit && Hits[1].bHit);
	TestEqual(TEXT("where it hits"), Hits[1].Location, Eye + FVector(0.0, 15000.0, 0.0), 2.0f);

	const TArray<FVector> Sites = Baked->FindSites(FLandforgeSiteRule(), 4);
	TestEqual(TEXT("sites"), Sites.Num(), 4);
	for (const FLandforgeGround& Site : Baked->GetGroundsAt(Sites))
	{
		TestTrue(TEXT("a site is level, dry and on the ground"), Site.Slope < 8.0f && Site.WaterDepth == 0.0 && Sites.Contains(Site.Location));
	}

	FLandforgeScatterRule Steep;
	Steep.MinSlope = 50.0;
	Steep.MaxSlope = 90.0;
	Steep.MinHeight = 20000.0;
	const TArray<FLandforgeScatterPoint> Points = Baked->GetScatterPoints(Steep, Baked->GetBounds().Min, Baked->GetBounds().Max);
	TestTrue(TEXT("points on the cone"), Points.Num() > 70);
	for (const FLandforgeScatterPoint& Point : Points)
	{
		TestTrue(TEXT("a point is near the summit"), FVector::Dist2D(Point.Location, Summit) < 9000.0 && Point.Location.Z >= Origin.Z + 20000.0);
	}
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FLandforgeMeshTest, "Landforge.Runtime.MeshesFaceUpWithThePeakInTheNorthEast", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLandforgeMeshTest::RunTest(const FString&)
{
	const ULandforgeWorld* Baked = Landforge::TestWorlds::BakePeak();
	if (!Baked)
	{
		return false;
	}
	FLandforgeMeshData Mesh;
	FString Reason;
	for (int32 Chunk = 0; Chunk < 6; ++Chunk)
	{
		// The peak's chunk is the one at full detail.
		const bool bMade = FLandforgeMeshData::Surface(*Baked->GetData(), 64, FIntPoint(Chunk % 3, Chunk / 3), FMath::Abs(Chunk - 2), false, Mesh, Reason);
		TestTrue(TEXT("a chunk is made"), bMade);
	}
	FVector Highest = FVector::ZeroVector;
	double Area = 0.0;
	int32 FacingDown = 0;
	for (int32 First = 0; First < Mesh.Triangles.Num(); First += 3)
	{
		const FVector A = Mesh.Vertices[Mesh.Triangles[First]];
		const double Upward = FVector::CrossProduct(Mesh.Vertices[Mesh.Triangles[First + 2]] - A, Mesh.Vertices[Mesh.Triangles[First + 1]] - A).Z;
		FacingDown += Upward > 0.0 ? 0 : 1;
		Area += Upward / 2.0;
		Highest = A.Z > Highest.Z ? A : Highest;
	}
	TestEqual(TEXT("triangles that face down"), FacingDown, 0);
	TestEqual(TEXT("the area covered"), Area, 189000.0 * 126000.0, 1.0);
	TestEqual(TEXT("the highest vertex"), Highest, Landforge::TestWorlds::PeakSummit, 2.0f);
	TestFalse(TEXT("a chunk beyond the map"), FLandforgeMeshData::Collision(*Baked->GetData(), 64, FIntPoint(3, 0), Mesh, Reason));
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FLandforgeStorageTest, "Landforge.Runtime.WorldsComeBackFromBytesAndAssets", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLandforgeStorageTest::RunTest(const FString&)
{
	const ULandforgeWorld* Baked = Landforge::TestWorlds::BakePeak();
	TArray<uint8> Bytes;
	FString Reason;
	if (!Baked || !Baked->SaveWorldToBytes(Bytes).bSucceeded)
	{
		return false;
	}
	ULandforgeWorldAsset* Asset = NewObject<ULandforgeWorldAsset>(GetTransientPackage());
	TestTrue(TEXT("an empty asset says so"), !Asset->LoadWorld(Reason) && Reason.Contains(TEXT("holds no world")));
	TestTrue(TEXT("it stores"), Asset->StoreWorld(Baked, static_cast<int32>(ELandforgeChannel::Layers)).bSucceeded);
	TestFalse(TEXT("it stores nothing else"), Asset->StoreWorld(nullptr, 0).bSucceeded || Asset->StoreWorld(Baked, 1024).bSucceeded);

	const ULandforgeWorld* Whole = ULandforgeWorld::LoadWorldFromBytes(Bytes, Reason);
	const ULandforgeWorld* Lean = Asset->LoadWorld(Reason);
	if (!Whole || !Lean)
	{
		return false;
	}
	const FVector Summit = Landforge::TestWorlds::PeakSummit;
	TestTrue(TEXT("the hashes"), Baked->GetHash().Len() == 16 && Whole->GetHash() == Baked->GetHash() && Lean->GetHash() == Baked->GetHash());
	TestTrue(TEXT("the heights"), Whole->GetHeightAt(Summit) == Baked->GetHeightAt(Summit) && Lean->GetHeightAt(Summit) == Baked->GetHeightAt(Summit));
	TestTrue(TEXT("the channels"), Lean->GetLayerNames() == Baked->GetLayerNames() && Lean->GetMaskNames().IsEmpty() && !Whole->GetMaskNames().IsEmpty());

	Bytes[Bytes.Num() / 2] ^= 1;
	TestTrue(TEXT("damage is found"), !ULandforgeWorld::LoadWorldFromBytes(Bytes, Reason) && Reason.Contains(TEXT("checksum")));
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FLandforgeCancelTest, "Landforge.Runtime.BakesCancelAndFailCleanly", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLandforgeCancelTest::RunTest(const FString&)
{
	FLandforgeBakeRequest Request;
	Request.RecipeToml = TEXT("size = 2017");
	const TSharedRef<FLandforgeBake> Cancelled = FLandforgeBake::Start(Request);
	TestTrue(TEXT("it runs"), Cancelled->Poll() == ELandforgeBakeState::Running);
	Cancelled->Cancel();
	TestTrue(TEXT("it is cancelled"), Cancelled->Wait() == ELandforgeBakeState::Cancelled && !Cancelled->GetResult().IsValid());

	Request.RecipeToml = TEXT("extant_km = 3");
	const TSharedRef<FLandforgeBake> Refused = FLandforgeBake::Start(Request);
	TestTrue(TEXT("a misspelt key is named"), Refused->Poll() == ELandforgeBakeState::Failed && Refused->GetError().Contains(TEXT("extant_km")));
	TestNotNull(TEXT("the next bake"), Landforge::TestWorlds::BakePeak());
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(
	FLandforgeTerrainTest, "Landforge.Runtime.TracesHitTheTerrainAtTheQueriedHeight", EAutomationTestFlags::EditorContext | EAutomationTestFlags::ProductFilter)

bool FLandforgeTerrainTest::RunTest(const FString&)
{
	FTestWorldWrapper Play;
	if (!Play.CreateTestWorld(EWorldType::Game) || !Play.BeginPlayInTestWorld())
	{
		return false;
	}
	ULandforgeWorld* Baked = Landforge::TestWorlds::BakePeak();
	ALandforgeTerrain* Terrain = Play.GetTestWorld()->SpawnActor<ALandforgeTerrain>(FVector(-9000.0, 4000.0, 300.0), FRotator(0.0, 30.0, 0.0));
	if (!Baked || !Terrain)
	{
		return false;
	}
	Terrain->CollisionMode = ELandforgeCollisionMode::Everywhere;
	Terrain->SetBakedWorld(Baked);
	for (int32 Frame = 0; Frame < 100 && !Terrain->IsGroundReady(); ++Frame)
	{
		Play.TickTestWorld(0.02f);
	}
	TestTrue(TEXT("the ground is ready"), Terrain->IsGroundReady());
	Play.TickTestWorld(0.02f);

	for (int32 Step = 1; Step < 20; ++Step)
	{
		// A line from the south-west to the north-east, over the cone.
		const FVector Above = Terrain->GetActorLocation() + FVector(9871.0 * Step, 126000.0 - 6313.0 * Step, 50000.0);
		FHitResult Hit;
		if (TestTrue(TEXT("a trace hits"), Play.GetTestWorld()->LineTraceSingleByChannel(Hit, Above, Above - FVector(0.0, 0.0, 60000.0), ECC_WorldStatic)))
		{
			TestEqual(TEXT("the height that it hits"), static_cast<double>(Hit.ImpactPoint.Z), Baked->GetHeightAt(Above), 1.0);
		}
	}
	return true;
}

#endif

// What the terrain actor costs the engine, counted.

#include "TerrainCases.h"

#include "AI/NavigationSystemBase.h"
#include "Engine/StaticMesh.h"
#include "GameFramework/PlayerController.h"
#include "LandforgeBackgroundActions.h"

#include <dlfcn.h>

using namespace TerrainCases;

namespace
{
std::atomic<int32> GameThreadLoads, GameThreadSurfaces, GameThreadSearches, GameThreadSaves;
uint32 AskedThreads = 0;

int32 CountCooks(const FMachine& Machine)
{
	int32 Cooks = 0;
	for (const UProceduralMeshComponent* Chunk : Machine.Find(u"Collision"))
		Cooks += Chunk->StandInGameThreadCooks;
	return Cooks;
}

int32 CountBodies(const FMachine& Machine)
{
	int32 Bodies = 0;
	for (const auto* Tile : Machine.Find<UInstancedStaticMeshComponent>())
		Bodies += Tile->StandInBodies;
	return Bodies;
}
}

// These take the places of the library's functions within the plugin.
#define REAL(Name) reinterpret_cast<decltype(&Name)>(dlsym(RTLD_DEFAULT, #Name))

LfStatus lf_world_from_bytes(const LfContext* Context, const uint8_t* Bytes, size_t Size, LfWorld** World)
{
	GameThreadLoads += IsInGameThread();
	return REAL(lf_world_from_bytes)(Context, Bytes, Size, World);
}
LfStatus lf_world_to_bytes(const LfWorld* World, const LfContext* Context, uint32_t Channels, LfBuffer** Bytes)
{
	GameThreadSaves += IsInGameThread();
	return REAL(lf_world_to_bytes)(World, Context, Channels, Bytes);
}
LfStatus lf_world_find_sites(const LfWorld* World, const LfContext* Context, const LfSiteRule* Rule, LfPoint* Sites, size_t Room, size_t* Count)
{
	GameThreadSearches += IsInGameThread();
	return REAL(lf_world_find_sites)(World, Context, Rule, Sites, Room, Count);
}
LfStatus lf_world_surface_mesh(const LfWorld* World, uint32_t Cells, uint32_t X, uint32_t Y, uint32_t Level, LfMesh** Mesh)
{
	GameThreadSurfaces += IsInGameThread();
	return REAL(lf_world_surface_mesh)(World, Cells, X, Y, Level, Mesh);
}
LfStatus lf_context_create(uint32_t Threads, uint32_t Options, LfContext** Context)
{
	AskedThreads = Threads;
	return REAL(lf_context_create)(Threads, Options, Context);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FAircraftCost, "Landforge.Runtime.Cost.AnAircraftCooksNothing", Flags)
bool FAircraftCost::RunTest(const FString&)
{
	FMachine Game;
	APawn* Aircraft = Game.SpawnPawn({0, 30000, 1e6});
	Game.Play(BakePeak());
	for (double X = 0; X < 190000; X += 10000)
	{
		Aircraft->SetActorLocation({X, 30000, 1e6});
		TickFrames(2);
	}
	TestEqual(u"cooks in a flight at 10 km", CountCooks(Game), 0);
	TestEqual(u"chunks of navigation that it dirtied", StandIn::NavigationUpdates.Num(), 0);

	Aircraft->SetActorLocation({20000, 20000, 50000});
	Aircraft->StandInVelocity = {0, 0, -50000};
	TickFrames(1);
	TestTrue(u"a dive finds ground", Game.HasFloorAt({20000, 20000, 0}));
	Aircraft->StandInVelocity = {0, 0, 0};
	Aircraft->SetActorLocation(PeakSummit + FVector(-19000, 0, -1000));
	TickFrames(1);
	return TestTrue(u"and so does level flight at a hillside", Game.HasFloorAt(PeakSummit));
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FWalkCost, "Landforge.Runtime.Cost.GroundAheadIsCookedInTheBackground", Flags)
bool FWalkCost::RunTest(const FString&)
{
	FMachine Game;
	APawn* Walker = Game.SpawnPawn({30000, 30000, 0});
	Game.Play(BakePeak());
	Game.AwaitEvents();
	const auto WalkTo = [&](double X)
	{
		Walker->SetActorLocation({X, 30000, 0});
		TickFrames(1);
	};
	WalkTo(50000);
	TestEqual(u"cooks on the game thread with a chunk 140 m ahead", CountCooks(Game), 1);
	Game.Find(u"Collision_x1_y0")[0]->StandInFinishCook();
	WalkTo(70000);
	TestTrue(u"a finished cook is not repeated", Game.HasFloorAt({70000, 30000, 0}) && CountCooks(Game) == 1);
	TestEqual(u"navigation hears of each once", StandIn::NavigationUpdates.Num(), 2);
	WalkTo(115000);
	WalkTo(127500);
	return TestTrue(u"a pawn that arrives before the cook ends has its floor", Game.HasFloorAt({130000, 30000, 0}) && CountCooks(Game) == 2);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FScatterCost, "Landforge.Runtime.Cost.OnlyNearScatterHasBodies", Flags)
bool FScatterCost::RunTest(const FString&)
{
	FMachine Game;
	FLandforgeScatterMesh& Tree = Game.Terrain->ScatterMeshes.AddDefaulted_GetRef();
	Tree.Mesh = NewObject<UStaticMesh>();
	Tree.bCollides = true;
	Game.Level->SpawnActor<APlayerController>()->StandInViewLocation = {100000, 60000, 0};
	Game.Play(BakePeak());
	TickFrames(80);
	const int32 Drawn = Game.GetInstances().Num();
	TestEqual(u"bodies with nobody near", CountBodies(Game), 0);
	APawn* Walker = Game.SpawnPawn({100000, 60000, 0});
	TickFrames(30);
	const int32 Bodies = CountBodies(Game);
	TestTrue(FString::Printf(u"%d of %d trees have bodies round a pawn", Bodies, Drawn), Bodies > 400 && Bodies < Drawn / 3);
	for (const auto* Tile : Game.Find<UInstancedStaticMeshComponent>())
		TestTrue(u"bodies made in one call", Tile->StandInBodies < 400);
	Walker->Destroy();
	TickFrames(30);
	return TestTrue(u"they go with it, and the trees stay", CountBodies(Game) == 0 && Game.GetInstances().Num() == Drawn);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FSurfaceCost, "Landforge.Runtime.Cost.DrawnGround", Flags)
bool FSurfaceCost::RunTest(const FString&)
{
	FMachine Game;
	APlayerController* Player = Game.Level->SpawnActor<APlayerController>();
	Game.Terrain->ChunkCells = 64;
	Game.Terrain->FullDetailCells = 16;
	ULandforgeWorld* World = BakePeak();
	Game.Terrain->FinishSpawning(FTransform(FRotator(0, 40, 0), FVector(700, 800, 900), FVector(2.0)));
	Game.Terrain->SetBakedWorld(World);
	Game.AwaitEvents();
	GameThreadSurfaces = 0;
	Player->StandInViewLocation = PeakSummit;
	TickFrames(20);
	TestEqual(u"the detail has followed", Game.CountTriangles(u"Surface_x2_y0"), 2 * 61 * 64);
	TestEqual(u"meshes made on the game thread for that", GameThreadSurfaces.load(), 0);
	for (const UProceduralMeshComponent* Chunk : Game.Find(u"Surface"))
	{
		TestTrue(u"a chunk leaves the shadow cache alone", Chunk->ShadowCacheInvalidationBehavior == EShadowCacheInvalidationBehavior::Static);
		const FVector Vertex = Chunk->StandInSection.Vertices.Last();
		const FVector Placed = Chunk->GetComponentTransform().TransformPosition(Vertex);
		TestTrue(u"its vertices count from its own corner", Vertex.X <= 64001 && Vertex.Y <= 64001);
		TestEqual(u"and lie on the ground", Placed.Z, World->GetHeightAt(Placed), 0.01);
	}
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FLargeMapCost, "Landforge.Runtime.Cost.LargeMap", Flags)
bool FLargeMapCost::RunTest(const FString&)
{
	FLandforgeBakeRequest Request;
	Request.RecipeToml = u"size = 1261\n[heightmap]\ncell_m = 100\nrepair = false\n[atlas]\nenabled = false";
	FLandforgeBakeImage& Heights = Request.Images.Add(u"heightmap.file");
	Heights.Format = LF_PIXELS_F32;
	Heights.Width = 16;
	for (float Height = 1; Height <= 256; ++Height)
		Heights.Pixels.Append(reinterpret_cast<const uint8*>(&Height), 4);
	ULandforgeWorld* World = Landforge::TestWorlds::Bake(Request);

	FMachine Server(NM_DedicatedServer);
	Server.Play(World);
	int32 Most = Server.Find().Num();
	while (Server.Events.IsEmpty())
	{
		const int32 Before = Server.Find().Num();
		TickFrames(1);
		Most = std::max(Most, Server.Find().Num() - Before);
	}
	TestTrue(FString::Printf(u"%d components were made in one frame", Most), Most <= 64);
	TestEqual(u"names when the ground is ready", Server.Find().Num(), 400);

	FMachine Whole;
	Whole.Terrain->CollisionMode = ELandforgeCollisionMode::Everywhere;
	AddExpectedError(u"400 chunks, about 296 MB");
	Whole.Play(World);
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FLoadCost, "Landforge.Runtime.Cost.LoadsLeaveTheGameThread", Flags)
bool FLoadCost::RunTest(const FString&)
{
	FMachine Game;
	Game.Terrain->WorldAsset = MakeAsset(BakePeak());
	Game.SpawnPawn(PeakSummit);
	Game.Play();
	StandIn::Tick();
	TestTrue(u"a level's first world is there for its first frame", Game.HasFloorAt(PeakSummit));
	Game.AwaitEvents();
	GameThreadLoads = 0;
	Game.Terrain->Generate();
	TestEqual(u"a second world", Game.AwaitEvents(), FString(u"ready;"));
	return TestEqual(u"loads on the game thread", GameThreadLoads.load(), 0);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FNodeCost, "Landforge.Runtime.Cost.BackgroundNodes", Flags)
bool FNodeCost::RunTest(const FString&)
{
	UWorld* Level = StandIn::NewWorld();
	ULandforgeWorld* World = BakePeak();
	World->Origin = {100, 200, 300};
	FLandforgeSiteRule Rule;
	const TArray<FVector> Expected = World->FindSites(Rule, 3);
	ULandforgeWorldAsset* Asset = MakeAsset(World);
	GameThreadLoads = GameThreadSaves = GameThreadSearches = 0;
	const auto Run = [](ULandforgeBackgroundAction* Action)
	{
		Action->Activate();
		StandIn::TickUntil([Action] { return !Action->IsRooted(); });
	};
	const auto Load = [&Run](ULandforgeLoadAction* Action)
	{
		FString Outcome;
		Action->OnCompleted.StandInAdd([&](ULandforgeWorld* Loaded, const FString&) { Outcome += Loaded->GetHash(); });
		Action->OnFailed.StandInAdd([&](ULandforgeWorld*, const FString& Message) { Outcome += u"failed: " + Message; });
		Run(Action);
		return Outcome;
	};

	TArray<uint8> Bytes;
	ULandforgeSaveAction* Save = ULandforgeSaveAction::SaveWorldToBytesInBackground(Level, World);
	Save->OnCompleted.StandInAdd([&](const TArray<uint8>& Saved, const FString&) { Bytes = Saved; });
	Run(Save);
	TestEqual(u"from bytes", Load(ULandforgeLoadAction::LoadWorldFromBytesInBackground(Level, Bytes)), World->GetHash());
	TestEqual(u"from an asset", Load(ULandforgeLoadAction::LoadWorldInBackground(Level, Asset)), World->GetHash());
	TestTrue(u"no asset", Load(ULandforgeLoadAction::LoadWorldInBackground(Level, nullptr)).StartsWith(u"failed: there is no world asset"));
	TestTrue(u"no file", Load(ULandforgeLoadAction::LoadWorldFromFileInBackground(Level, StandIn::TempDir())).StartsWith(u"failed: cannot read"));

	TArray<FVector> Sites;
	ULandforgeSitesAction* Search = ULandforgeSitesAction::FindSitesInBackground(Level, World, Rule, 3);
	Search->OnCompleted.StandInAdd([&](const TArray<FVector>& Found) { Sites = Found; });
	Run(Search);
	TestTrue(u"the same sites", !Sites.IsEmpty() && Sites == Expected);
	TestEqual(u"calls on the game thread", GameThreadLoads + GameThreadSaves + GameThreadSearches, 0);

	ULandforgeLoadAction* Abandoned = ULandforgeLoadAction::LoadWorldInBackground(Level, Asset);
	Level->MarkAsGarbage();
	return TestTrue(u"no pin fires once the level has gone", Load(Abandoned).IsEmpty());
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FThreadCost, "Landforge.Runtime.Cost.AGameKeepsTwoCores", Flags)
bool FThreadCost::RunTest(const FString&)
{
	BakePeak();
	TestEqual(u"the editor takes every core", int32(AskedThreads), 0);
	const TGuardValue<bool> Game(GIsEditor, false);
	BakePeak();
	return TestEqual(u"threads in a game on six cores", int32(AskedThreads), 4);
}

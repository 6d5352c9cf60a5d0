// The streamed terrain, alone and on a server with its clients.

#include "TerrainCases.h"

#include "GameFramework/PlayerController.h"
#include "LandforgeStreamedTerrain.h"
#include "LandforgeWorld.h"
#include "Net/UnrealNetwork.h"

using namespace TerrainCases;

namespace
{
constexpr double WorldCm = 200000;
const FVector Corner(-5e6, 3e6, 700);

/** A 2 km world in chunks of 244 m, far from the level's origin, which builds one chunk of each kind a frame. */
struct FStreamer
{
	explicit FStreamer(ENetMode Mode, const TCHAR* Toml = u"preset = 'alpine'\nextent_km = 2") : Level(StandIn::NewWorld())
	{
		Level->StandInNetMode = Mode;
		Terrain = Level->SpawnActorDeferred<ALandforgeStreamedTerrain>(ALandforgeStreamedTerrain::StaticClass(), FTransform());
		Terrain->Recipe = Mode == NM_Client ? nullptr : MakeRecipe(Toml);
		Terrain->CellSize = Mode == NM_Client ? 100 : 400;
		Terrain->BakeThreads = 1;
		Terrain->WaterMaterial = nullptr;
		Terrain->LoadingBudgetMs = Terrain->FrameBudgetMs = 0;
		Terrain->OnGroundReady.StandInAdd([this] { Events += u"ready;"; });
		Terrain->OnFailed.StandInAdd([this](const FString&) { Events += u"failed;"; });
		Terrain->FinishSpawning(FTransform(FQuat::Identity, Corner, FVector(1.0)));
	}

	~FStreamer() { Terrain->Destroy(); }

	FString AwaitEvents()
	{
		StandIn::TickUntil([this] { return !Events.IsEmpty(); }, 300);
		return std::exchange(Events, FString());
	}

	APawn* SpawnPawn(const FVector& Location) const
	{
		APawn* Pawn = Level->SpawnActor<APawn>();
		Pawn->SetRootComponent(NewObject<USceneComponent>(Pawn));
		Pawn->SetActorLocation(Location);
		return Pawn;
	}

	/** The Z of the collision, or else NaN. */
	double FloorAt(const FVector& At) const
	{
		FHitResult Hit;
		return Level->LineTraceSingleByChannel(Hit, {At.X, At.Y, 1e6}, {At.X, At.Y, -1e6}, ECC_WorldStatic) ? Hit.ImpactPoint.Z : NAN;
	}

	double HeightAt(const FVector& At) const { return Terrain->GetWorldAround(At)->GetHeightAt(At); }

	TArray<UProceduralMeshComponent*> Meshes(bool bSolid) const
	{
		TArray<UProceduralMeshComponent*> Found;
		Terrain->GetComponents(Found);
		Found.RemoveAll([&](const UProceduralMeshComponent* Each) { return !Each->IsRegistered() || Each->StandInSection.bCollision != bSolid; });
		return Found;
	}

	/** Within the world, as a share of it. A hole makes it less than 1, and an overlap more. */
	double DrawnShare() const
	{
		double Area = 0;
		for (const UProceduralMeshComponent* Mesh : Meshes(false))
		{
			const TArray<FVector>& Vertices = Mesh->StandInSection.Vertices;
			FVector Far = Vertices[0];
			for (const FVector& Vertex : Vertices)
				Far = FVector(FMath::Max(Far.X, Vertex.X), FMath::Max(Far.Y, Vertex.Y), 0);
			const FVector Low = Mesh->GetComponentLocation() + Vertices[0] - Corner, High = Mesh->GetComponentLocation() + Far - Corner;
			Area += (FMath::Min(High.X, WorldCm) - Low.X) * (FMath::Min(High.Y, WorldCm) - Low.Y);
		}
		return Area / (WorldCm * WorldCm);
	}

	UWorld* Level;
	ALandforgeStreamedTerrain* Terrain;
	FString Events;
};

template <class T>
T& Replicated(ALandforgeStreamedTerrain* Terrain, int32 Index)
{
	TArray<FLifetimeProperty> Properties;
	Terrain->GetLifetimeReplicatedProps(Properties);
	return *static_cast<T*>(Properties[Index].StandInAddress(Terrain));
}
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStreamIsDrawnOnce, "Landforge.Runtime.Stream.GroundIsDrawnOnceInEveryFrame", Flags)
bool FStreamIsDrawnOnce::RunTest(const FString&)
{
	FStreamer Game(NM_Standalone);
	APlayerController* Player = Game.Level->SpawnActor<APlayerController>();
	Player->StandInViewLocation = Corner + FVector(10000, 10000, 0);
	TestEqual(u"it gets ready", Game.AwaitEvents(), FString(u"ready;"));
	const auto HasFinestAt = [&](const FVector& At)
	{
		const FVector Origin = Game.Terrain->GetWorldAround(At)->Origin;
		return Game.Meshes(false).ContainsByPredicate([&](const UProceduralMeshComponent* Mesh)
			{ return Mesh->GetComponentLocation().Equals(Origin) && (Mesh->StandInSection.Vertices[1] - Mesh->StandInSection.Vertices[0]).X == 400; });
	};
	const FVector First = Player->StandInViewLocation;
	TestTrue(u"fine at the camera, and with no collision", HasFinestAt(First) && Game.Meshes(true).IsEmpty());

	Player->StandInViewLocation = Corner + FVector(150000, 120000, 0);
	TestTrue(u"an edit", Game.Terrain->LowerGround(Player->StandInViewLocation, 3000, 500).bSucceeded);
	double WorstShare = 0;
	const bool bFollowed = StandIn::TickUntil(
		[&]
		{
			WorstShare = FMath::Max(WorstShare, FMath::Abs(Game.DrawnShare() - 1));
			return HasFinestAt(Player->StandInViewLocation) && !HasFinestAt(First);
		},
		300);
	TestTrue(u"the detail follows the camera", bFollowed);
	return TestTrue(u"with no hole and no overlap", WorstShare < 1e-9);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStreamCarriesPawns, "Landforge.Runtime.Stream.NoPawnOutrunsItsFloor", Flags)
bool FStreamCarriesPawns::RunTest(const FString&)
{
	FStreamer Server(NM_DedicatedServer);
	APawn* Pawn = Server.SpawnPawn(Corner + FVector(12003, 12007, 0));
	TestEqual(u"it gets ready", Server.AwaitEvents(), FString(u"ready;"));
	TestTrue(u"one chunk, and nothing drawn", Server.Meshes(true).Num() == 1 && Server.Meshes(false).IsEmpty());
	for (int32 Jump = 0; Jump < 4; ++Jump)
	{
		Pawn->SetActorLocation(Pawn->GetActorLocation() + FVector(24400, 48800, 0) * (Jump < 3 ? 1 : -1));
		StandIn::Tick();
		const double Floor = Server.FloorAt(Pawn->GetActorLocation());
		TestTrue(u"the floor is there after one frame", FMath::Abs(Floor - Server.HeightAt(Pawn->GetActorLocation())) < 0.1);
		TestEqual(u"and the last has gone", Server.Meshes(true).Num(), 1);
	}

	Pawn->SetActorLocation(Pawn->GetActorLocation() + FVector(9000, 0, 0));
	StandIn::TickUntil([&] { return Server.Meshes(true).Num() == 2; }, 300);
	int32 Cooks = 0;
	for (const UProceduralMeshComponent* Mesh : Server.Meshes(true))
		Cooks += Mesh->StandInGameThreadCooks;
	TestTrue(u"the chunk ahead is cooked in the background", Server.Meshes(true).Num() == 2 && Cooks == 1);

	const FVector Site = Server.Terrain->PrepareGroundAt(Corner + FVector(180003, 20007, 0));
	StandIn::Tick();
	return TestTrue(u"prepared ground stays", FMath::Abs(Server.FloorAt(Site) - Site.Z) < 0.1);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStreamSharesEdits, "Landforge.Runtime.Stream.EditsReachEveryMachineInOrder", Flags)
bool FStreamSharesEdits::RunTest(const FString&)
{
	FStreamer Server(NM_DedicatedServer), Client(NM_Client);
	StandIn::Replicate(Server.Terrain, Client.Terrain);
	TestEqual(u"both get ready", Server.AwaitEvents() + Client.AwaitEvents(), FString(u"ready;ready;"));

	// Edits give way to water, so this takes the highest of some places.
	FVector Site = Corner + FVector(3003, 3007, -1e7);
	for (int32 Step = 0; Step < 40; ++Step)
	{
		const FVector At = Corner + FVector(3003 + 4700 * Step, 100007, 0);
		Site = Server.HeightAt(At) > Site.Z ? FVector(At.X, At.Y, Server.HeightAt(At)) : Site;
	}
	Client.SpawnPawn(Site);
	StandIn::Tick();
	TestTrue(u"level, then dig", Server.Terrain->LevelGround(Site, 3000).bSucceeded && Server.Terrain->LowerGround(Site, 2000, 600).bSucceeded);
	const double Dug = Server.HeightAt(Site);
	TestTrue(u"the server's ground is lower at once", Site.Z - Dug > 300);
	TestFalse(u"a client cannot edit", Client.Terrain->RaiseGround(Site).bSucceeded);
	TestTrue(u"a layer's name stays text", Server.Terrain->PaintGround(Site, u"a\"}, {\\").Error.Contains(u"but the layers are"));
	TestFalse(u"an edit off the map", Server.Terrain->SmoothGround(Corner - FVector(1e6, 0, 0)).bSucceeded);

	StandIn::Replicate(Server.Terrain, Client.Terrain);
	Replicated<TArray<FLandforgeGroundEdit>>(Client.Terrain, 1)[0] = FLandforgeGroundEdit();
	StandIn::Tick();
	TestEqual(u"a lost edit holds up the next", Client.HeightAt(Site), Site.Z, 0.0);
	StandIn::Replicate(Server.Terrain, Client.Terrain);
	TestTrue(u"the client's floor follows", StandIn::TickUntil([&] { return FMath::Abs(Client.FloorAt(Site) - Dug) < 0.1; }, 300));

	FStreamer Saved(NM_Standalone);
	TestTrue(u"a saved game", Server.Terrain->GetEdits().Num() == 2 && Saved.Terrain->AddEdits(Server.Terrain->GetEdits()).bSucceeded);
	TestEqual(u"has the same ground", Saved.Terrain->GetWorldAround(Site)->GetHash(), Client.Terrain->GetWorldAround(Site)->GetHash());
	TArray<FLandforgeGroundEdit> TooMany;
	TooMany.Init(Server.Terrain->GetEdits()[1], 999);
	return TestTrue(u"more than a late joiner could get", Server.Terrain->AddEdits(TooMany).Error.Contains(u"at most 1000"));
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStreamFails, "Landforge.Runtime.Stream.AnotherWorldIsNotStreamed", Flags)
bool FStreamFails::RunTest(const FString&)
{
	AddExpectedError(u"streams no ground", EAutomationExpectedErrorFlags::Contains, 2);
	FStreamer Server(NM_DedicatedServer), Client(NM_Client);
	StandIn::Replicate(Server.Terrain, Client.Terrain);
	Replicated<FLandforgeStreamSource>(Client.Terrain, 0).Seed = 9;
	StandIn::Tick();
	TestTrue(u"a source that is not whole waits", Client.Events.IsEmpty());
	StandIn::Replicate(Server.Terrain, Client.Terrain);
	Replicated<FLandforgeStreamSource>(Client.Terrain, 0).Recipe = MakeRecipe(u"extent_km = 3");
	TestEqual(u"the client's asset differs", Client.AwaitEvents(), FString(u"failed;"));
	TestNull(u"it has no ground", Client.Terrain->GetWorldAround(Corner));

	FStreamer Empty(NM_Client);
	StandIn::Replicate(Server.Terrain, Empty.Terrain);
	Empty.Terrain->MaxChunks = 0;
	return TestEqual(u"a bad setting", Empty.AwaitEvents(), FString(u"failed;"));
}

// The streamed terrain, alone and on a server with its clients.

#include "TerrainCases.h"

#include "Connection.h"
#include "Engine/StaticMesh.h"
#include "Engine/Texture2D.h"
#include "GameFramework/PlayerController.h"
#include "LandforgeBackgroundActions.h"
#include "LandforgeStreamedTerrain.h"
#include "LandforgeWorld.h"
#include "Materials/MaterialInstanceDynamic.h"
#include "Net/UnrealNetwork.h"

using namespace TerrainCases;

namespace
{
constexpr double WorldCm = 100000;
const FVector Corner(-5e6, 3e6, 700);

/** A 1 km world in chunks of 122 m, far from the level's origin, which builds one chunk of each kind a frame. */
struct FStreamer
{
	explicit FStreamer(ENetMode Mode, const TFunction<void(ALandforgeStreamedTerrain&)>& SetUp = nullptr) : Level(StandIn::NewWorld())
	{
		Level->StandInNetMode = Mode;
		Terrain = Level->SpawnActorDeferred<ALandforgeStreamedTerrain>(ALandforgeStreamedTerrain::StaticClass(), FTransform());
		Terrain->Recipe = Mode == NM_Client ? nullptr : MakeRecipe(u"preset = 'alpine'\nextent_km = 1\natlas.enabled = false");
		Terrain->CellSize = Mode == NM_Client ? 100 : 200;
		Terrain->BakeThreads = 1;
		Terrain->WaterMaterial = nullptr;
		Terrain->LoadingBudgetMs = Terrain->FrameBudgetMs = 0;
		Terrain->OnGroundReady.StandInAdd([this] { Events += u"ready;"; });
		Terrain->OnFailed.StandInAdd([this](const FString&) { Events += u"failed;"; });
		if (SetUp)
			SetUp(*Terrain);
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

	/** The Z of what is drawn at a vertex of the finest level, on a chunk's own triangles. */
	double DrawnHeightAt(const FVector& At) const
	{
		for (const UProceduralMeshComponent* Mesh : Meshes(false))
		{
			const TArray<FVector>& Vertices = Mesh->StandInSection.Vertices;
			const FVector Cells = (At - Mesh->GetComponentLocation() - Vertices[0]) / (Vertices[1].X - Vertices[0].X);
			const int32 Width = Mesh->StandInSection.Triangles[1], X = FMath::FloorToInt32(Cells.X), Y = FMath::FloorToInt32(Cells.Y);
			if (X < 0 || Y < 0 || X >= Width - 1 || Y >= 61)
				continue;
			const double East = Cells.X - X, South = Cells.Y - Y, Low = FMath::Min(East, South), High = FMath::Max(East, South);
			const int32 First = Y * Width + X;
			return Vertices[First].Z * (1 - High) + Vertices[First + (East > South ? 1 : Width)].Z * (High - Low) + Vertices[First + Width + 1].Z * Low +
				Corner.Z;
		}
		return NAN;
	}

	/** Edits give way to water, so this is the highest of some places. */
	FVector HighPlace() const
	{
		FString Error;
		const ULandforgeWorld* Strip = Terrain->GetArea(Corner + FVector(WorldCm / 2, WorldCm / 2, 0), Error, WorldCm / 2, 2);
		FVector Best(0, 0, -1e7);
		for (int32 Step = 0; Step < 49; ++Step)
		{
			const int32 Row = Step / 7;
			const FVector At = Strip->GetGroundAt(Corner + FVector(6103 + 12200 * (Step % 7), 6107 + 12200 * Row, 0)).Location;
			Best = At.Z > Best.Z ? At : Best;
		}
		return FVector(Best.X, Best.Y, HeightAt(Best));
	}

	/** By their ids, of the components that have bodies or of all. */
	TMap<int64, FVector> Trees(bool bOnlySolid = false) const
	{
		TArray<UInstancedStaticMeshComponent*> Stands;
		Terrain->GetComponents(Stands);
		TMap<int64, FVector> Found;
		for (const UInstancedStaticMeshComponent* Stand : Stands)
			for (int32 Item = 0; Item < (bOnlySolid ? Stand->StandInBodies : Stand->StandInInstances.Num()); ++Item)
			{
				int32 Entry = 0;
				int64 Id = 0;
				check(Terrain->FindScatter(Stand, Item, Entry, Id) && Entry == 1 && !Found.Contains(Id));
				Found.Add(Id, Stand->StandInInstances[Item].GetLocation());
			}
		return Found;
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
	Player->StandInViewLocation = Corner + FVector(5000, 5000, 0);
	TestEqual(u"it gets ready", Game.AwaitEvents(), FString(u"ready;"));
	const auto HasFinestAt = [&](const FVector& At)
	{
		const FVector Origin = Game.Terrain->GetWorldAround(At)->Origin;
		return Game.Meshes(false).ContainsByPredicate([&](const UProceduralMeshComponent* Mesh)
			{ return Mesh->GetComponentLocation().Equals(Origin) && (Mesh->StandInSection.Vertices[1] - Mesh->StandInSection.Vertices[0]).X == 200; });
	};
	const FVector First = Player->StandInViewLocation;
	TestTrue(u"fine at the camera, and with no collision", HasFinestAt(First) && Game.Meshes(true).IsEmpty());

	Player->StandInViewLocation = Corner + FVector(75000, 60000, 0);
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

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStreamDrawsWaterOnce, "Landforge.Runtime.Stream.WaterIsDrawnOnceWhereChunksMeet", Flags)
bool FStreamDrawsWaterOnce::RunTest(const FString&)
{
	FStreamer Game(NM_Standalone,
		[](ALandforgeStreamedTerrain& Terrain)
		{
			Terrain.Recipe = MakeRecipe(u"preset = 'island'\nextent_km = 1\natlas.enabled = false");
			Terrain.WaterMaterial = Terrain.Material;
		});
	Game.Level->SpawnActor<APlayerController>()->StandInViewLocation = Corner + FVector(5000, 5000, 0);
	TestEqual(u"it gets ready", Game.AwaitEvents(), FString(u"ready;"));
	const auto SeasAt = [&](const FVector& At)
	{
		int32 Count = 0;
		for (const UProceduralMeshComponent* Mesh : Game.Meshes(false))
			for (int32 First = 0; First < Mesh->StandInSection.Triangles.Num(); First += 3)
			{
				const auto Vertex = [&](int32 Side)
				{ return Mesh->GetComponentLocation() + Mesh->StandInSection.Vertices[Mesh->StandInSection.Triangles[First + Side % 3]] - At; };
				const auto Holds = [&](int32 Side) { return Vertex(Side).Z == 0 && Vertex(Side).X * Vertex(Side + 1).Y < Vertex(Side).Y * Vertex(Side + 1).X; };
				Count += Holds(0) && Holds(1) && Holds(2) ? 1 : 0;
			}
		return Count;
	};
	for (const double EastCm : {12130, 12270, 24330, 24470})
		TestEqual(u"one sea on each side of an edge", SeasAt(Corner + FVector(EastCm, 1503, 0)), 1);
	return true;
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStreamCarriesPawns, "Landforge.Runtime.Stream.NoPawnOutrunsItsFloor", Flags)
bool FStreamCarriesPawns::RunTest(const FString&)
{
	FStreamer Server(NM_DedicatedServer);
	APawn* Pawn = Server.SpawnPawn(Corner + FVector(6103, 6107, -1e6));
	TestEqual(u"it gets ready", Server.AwaitEvents(), FString(u"ready;"));
	TestTrue(u"one chunk, and nothing drawn", Server.Meshes(true).Num() == 1 && Server.Meshes(false).IsEmpty());
	for (int32 Jump = 0; Jump < 4; ++Jump)
	{
		Pawn->SetActorLocation(Pawn->GetActorLocation() + FVector(12200, 24400, 0) * (Jump < 3 ? 1 : -1));
		StandIn::Tick();
		const double Floor = Server.FloorAt(Pawn->GetActorLocation());
		TestTrue(u"the floor is there after one frame", FMath::Abs(Floor - Server.HeightAt(Pawn->GetActorLocation())) < 0.1);
		TestEqual(u"and the last has gone", Server.Meshes(true).Num(), 1);
	}
	TestTrue(u"a floor that comes back has its place's name on the network",
		Server.Meshes(true)[0]->GetName() == u"Collision_x2_y4" && Server.Meshes(true)[0]->StandInNetAddressable);

	Pawn->SetActorLocation(Pawn->GetActorLocation() + FVector(3000, 0, 0));
	StandIn::TickUntil([&] { return Server.Meshes(true).Num() == 2; }, 300);
	int32 Cooks = 0;
	for (const UProceduralMeshComponent* Mesh : Server.Meshes(true))
		Cooks += Mesh->StandInGameThreadCooks;
	TestTrue(u"the chunk ahead is cooked in the background", Server.Meshes(true).Num() == 2 && Cooks == 1);

	Pawn->SetActorLocation(Pawn->GetActorLocation() + FVector(-27400, -24400, 3e6));
	StandIn::Tick();
	StandIn::TickUntil([&] { return Server.Meshes(true).Num() == 1 && Server.Meshes(true)[0]->GetName() == u"Collision_x0_y2"; }, 60);
	TestTrue(u"an aircraft holds up no frame", Server.Meshes(true).Num() == 1 && Server.Meshes(true)[0]->StandInGameThreadCooks == 0);
	Pawn->Destroy();

	const FVector Site = Server.Terrain->PrepareGroundAt(Corner + FVector(90003, 10007, 0));
	StandIn::Tick();
	return TestTrue(u"prepared ground stays", FMath::Abs(Server.FloorAt(Site) - Site.Z) < 0.1);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStreamBlends, "Landforge.Runtime.Stream.LevelsBlendAndWeightsAreTextures", Flags)
bool FStreamBlends::RunTest(const FString&)
{
	FStreamer Game(NM_Standalone,
		[](ALandforgeStreamedTerrain& Terrain)
		{
			Terrain.Material = NewObject<UMaterialInterface>();
			Terrain.FullDetailDistance = 1000;
			Terrain.BlendSeconds = 0.1f;
		});
	APlayerController* Player = Game.Level->SpawnActor<APlayerController>();
	const FVector Near = Corner + FVector(6100, 6100, -1e6), Far = Corner + FVector(30500, 6100, -1e6);
	Player->StandInViewLocation = Far;
	// A pit so small that the coarser level has no vertex in it.
	const FVector Top = Corner + FVector(6200, 6200, 0);
	Game.Terrain->LevelGround(FVector(Top.X, Top.Y, Game.HeightAt(Top) + 300), 3000);
	Game.Terrain->LowerGround(Top, 190, 150);
	Game.AwaitEvents();
	const double Coarse = Game.DrawnHeightAt(Top), Fine = Game.HeightAt(Top);
	if (!TestTrue(u"the levels differ", FMath::Abs(Fine - Coarse) > 1))
		return false;
	const auto LargestStepTo = [&](const FVector& Camera, double Goal)
	{
		Player->StandInViewLocation = Camera;
		double Last = Game.DrawnHeightAt(Top), Largest = 0;
		const bool bArrived = StandIn::TickUntil(
			[&]
			{
				const double Before = std::exchange(Last, Game.DrawnHeightAt(Top));
				Largest = FMath::Max(Largest, FMath::Abs(Last - Before));
				return FMath::Abs(Last - Goal) < 1e-6;
			},
			60);
		return bArrived ? Largest / FMath::Abs(Fine - Coarse) : 1;
	};
	TestTrue(u"detail comes in eighths", LargestStepTo(Near, Fine) < 0.1251);

	const ULandforgeWorld* Ground = Game.Terrain->GetWorldAround(Top);
	const UProceduralMeshComponent* Mesh =
		*Game.Meshes(false).FindByPredicate([&](const UProceduralMeshComponent* Each) { return Each->GetComponentLocation().Equals(Corner); });
	const UMaterialInstanceDynamic* Instance = CastChecked<UMaterialInstanceDynamic>(Mesh->GetMaterial(0));
	TArray<FName> Names = Ground->GetLayerNames();
	Names.Add(u"wetness");
	int32 Wrong = 0;
	for (const FName& Name : Names)
	{
		const FString Parameter = (Name == FName(u"wetness") ? u"Mask_" : u"") + Name.ToString();
		UTexture2D* Texture = CastChecked<UTexture2D>(Instance->StandInTextures[*(Parameter + u" Weights")]);
		const FColor* Texels = reinterpret_cast<const FColor*>(Texture->GetPlatformData()->Mips.First.StandInBytes.GetData());
		for (int32 Vertex = 0; Vertex < 62 * 62; Vertex += 5)
		{
			const uint8 Channels[] = {Texels[Vertex].R, Texels[Vertex].G, Texels[Vertex].B, Texels[Vertex].A};
			const float Weight = Ground->GetWeightAt(Name, Corner + Mesh->StandInSection.Vertices[Vertex]);
			Wrong += Texture->SRGB || Channels[int32(Instance->StandInScalars[*(Parameter + u" Channel")])] != FMath::RoundToInt32(255 * Weight);
		}
	}
	TestTrue(u"each vertex has its weights in its texel", Wrong == 0 && Instance->Parent.Get() == Game.Terrain->Material.Get());
	return TestTrue(u"and goes in eighths", LargestStepTo(Far, Coarse) < 0.1251);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStreamHoldsCrates, "Landforge.Runtime.Stream.NothingFallsThroughMissingOrRaisedGround", Flags)
bool FStreamHoldsCrates::RunTest(const FString&)
{
	FStreamer Server(NM_DedicatedServer);
	Server.AwaitEvents();
	const FVector Site = Server.HighPlace();
	UPrimitiveComponent* Crate = SpawnCrate(Server.Level, Site + FVector(0, 0, 50));
	UPrimitiveComponent* Outside = SpawnCrate(Server.Level, Corner - FVector(1e5, 0, 0));
	Crate->SetPhysicsLinearVelocity({1, 2, 3});
	StandIn::Tick();
	TestTrue(u"a crate waits for its floor, unless it is off the world", !Crate->IsSimulatingPhysics() && Outside->IsSimulatingPhysics());
	StandIn::TickUntil([&] { return Server.Meshes(true).Num() == 1; });
	TickFrames(3);
	UProceduralMeshComponent* Floor = Server.Meshes(true)[0];
	TestTrue(u"which is cooked in the background", !Crate->IsSimulatingPhysics() && Floor->StandInGameThreadCooks == 0);
	Floor->StandInFinishCook();
	StandIn::Tick();
	TestTrue(u"then it goes on as it was", Crate->IsSimulatingPhysics() && Crate->GetPhysicsLinearVelocity().Equals({1, 2, 3}));

	APawn* Pawn = Server.SpawnPawn(Site + FVector(0, 0, 90));
	APawn* Bird = Server.SpawnPawn(Site + FVector(0, 0, 2000));
	Server.Terrain->RaiseGround(Site, 2000, 500);
	const double Raised = Server.HeightAt(Site);
	TickFrames(2);
	TestTrue(u"the floor follows an edit", Raised > Site.Z + 200 && FMath::Abs(Server.FloorAt(Site) - Raised) < 0.1);
	TestEqual(u"and carries the pawn", Pawn->GetActorLocation().Z, Raised + 90, 0.1);
	TestEqual(u"and the crate", Crate->GetComponentLocation().Z, Raised + 50, 0.1);
	TestEqual(u"but not the bird", Bird->GetActorLocation().Z, Site.Z + 2000, 0.1);
	const int32 Builds = Floor->StandInBuilds;
	Server.Terrain->ClearScatter(Site);
	Server.HeightAt(Site);
	TickFrames(2);
	return TestEqual(u"felling trees cooks nothing", Floor->StandInBuilds, Builds);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStreamScatters, "Landforge.Runtime.Stream.ScatterAndSitesAreTheSameEverywhere", Flags)
bool FStreamScatters::RunTest(const FString&)
{
	FLandforgeScatterMesh Tree;
	Tree.Mesh = NewObject<UStaticMesh>();
	Tree.Rule.MaxSlope = 90;
	Tree.Rule.MaxWaterDepth = 1e6;
	Tree.ViewDistance = 15000;
	Tree.bCollides = true;
	const auto Plant = [&Tree](ALandforgeStreamedTerrain& Terrain) { Terrain.ScatterMeshes = {FLandforgeScatterMesh(), Tree}; };
	FStreamer Server(NM_DedicatedServer, Plant), Client(NM_Client, Plant);
	const FVector Place = Corner + FVector(6100, 6100, -1e6);
	Server.SpawnPawn(Place);
	Client.SpawnPawn(Place);
	Client.Level->SpawnActor<APlayerController>()->StandInViewLocation = Place;
	FConnection Connection(Server.Terrain, Client.Terrain);
	Connection.RunUntil([&] { return Server.Terrain->IsGroundReady() && Client.Terrain->IsGroundReady(); });
	const auto Run = [](ULandforgeBackgroundAction* Action)
	{
		Action->Activate();
		StandIn::TickUntil([Action] { return !Action->IsRooted(); });
	};

	// The camera's four tiles. Only the first is near the pawn.
	ULandforgeWorld* Area = nullptr;
	ULandforgeLoadAction* Load = ULandforgeLoadAction::GetAreaInBackground(Server.Level, Server.Terrain, Corner + FVector(12200, 12200, 0), 12200);
	Load->OnCompleted.StandInAdd([&](ULandforgeWorld* Loaded, const FString&) { Area = Loaded; });
	Run(Load);
	TArray<FLandforgeScatterPoint> Points;
	ULandforgeScatterAction* Sow =
		ULandforgeScatterAction::GetScatterPointsInBackground(Server.Level, Area, Server.Terrain->GetScatterRule(1), Corner, Corner + FVector(24400, 24400, 0));
	Sow->OnCompleted.StandInAdd([&](const TArray<FLandforgeScatterPoint>& Sown, const FString&) { Points = Sown; });
	Run(Sow);
	Connection.RunUntil([&] { return Client.Trees().Num() >= Points.Num(); });
	const TMap<int64, FVector> Drawn = Client.Trees(), Solid = Server.Trees(true);
	TestTrue(u"a client draws the points of the query",
		Points.Num() > 200 && Drawn.Num() == Points.Num() &&
			!Points.ContainsByPredicate([&](const FLandforgeScatterPoint& Point) { return !Drawn.FindRef(Point.Id).Equals(Point.Location); }));
	TestTrue(u"only those near a pawn have bodies", Solid.Num() > 40 && Solid.Num() < Drawn.Num() / 2 && Client.Trees(true).Num() == Solid.Num());
	for (const TPair<int64, FVector>& Each : Solid)
		TestTrue(u"the server has them in the same places", Drawn.FindRef(Each.Key).Equals(Each.Value));

	const FLandforgeScatterPoint Felled = Points[0], Unloaded = Points.Last();
	TestTrue(u"by id, loaded or not", Server.Terrain->RemoveScatter(1, Felled.Id).bSucceeded && Server.Terrain->RemoveScatter(1, Unloaded.Id).bSucceeded);
	TestFalse(u"an id that no point has", Server.Terrain->RemoveScatter(1, int64(1) << 60).bSucceeded || Server.Terrain->RemoveScatter(2, 0).bSucceeded);
	Server.Terrain->ClearScatter(Corner + FVector(12200, 12200, 0), 4000);
	Points.RemoveAll([&](const FLandforgeScatterPoint& Point) { return FVector::Dist2D(Point.Location, Corner + FVector(12200, 12200, 0)) <= 4000; });
	TestTrue(
		u"the client loses just those", Connection.RunUntil([&] { return Client.Trees().Num() == Points.Num() - 2 && !Server.Trees().Contains(Felled.Id); }));
	TestTrue(u"by id and by area", !Client.Trees().Contains(Felled.Id) && !Client.Trees().Contains(Unloaded.Id) && Points.Num() < Drawn.Num() - 10);

	FLandforgeSiteRule Rule;
	Rule.Radius = 200;
	Rule.Spacing = 1000;
	Rule.MaxSlope = Rule.WalkSlope = 60;
	const FVector Elsewhere = Corner + FVector(70000, 70000, 0);
	TArray<FVector> Sites;
	ULandforgeSitesAction* Search = ULandforgeSitesAction::FindSitesAroundInBackground(Client.Level, Client.Terrain, Elsewhere, Rule, 15000, 3);
	Search->OnCompleted.StandInAdd([&](const TArray<FVector>& Found) { Sites = Found; });
	Run(Search);
	FString Error;
	TestTrue(u"both find the same sites far away", Sites.Num() == 3 && Sites == Server.Terrain->GetArea(Elsewhere, Error, 15000)->FindSites(Rule, 3));
	return TestTrue(u"on the ground of the chunks", Sites.Num() > 0 && FMath::Abs(Server.HeightAt(Sites[0]) - Sites[0].Z) < 1e-3);
}

IMPLEMENT_SIMPLE_AUTOMATION_TEST(FStreamSharesEdits, "Landforge.Runtime.Stream.EditsReachEveryMachineInOrder", Flags)
bool FStreamSharesEdits::RunTest(const FString&)
{
	FStreamer Server(NM_DedicatedServer), Client(NM_Client);
	Server.AwaitEvents();
	const FVector Site = Server.HighPlace();
	Server.Terrain->SentKilobytesPerSecond = 2000;
	Server.Terrain->ClearScatter(Corner + FVector(99000, 99000, 0));
	TArray<FLandforgeGroundEdit> Many;
	Many.Init(Server.Terrain->GetEdits()[0], 2997);
	TestTrue(u"more than a replicated property holds", Server.Terrain->AddEdits(Many).bSucceeded);
	TestTrue(u"level", Server.Terrain->LevelGround(Site, 3000).bSucceeded);

	FConnection Connection(Server.Terrain, Client.Terrain);
	Connection.Deliver();
	StandIn::Tick();
	Connection.Deliver();
	Client.HeightAt(Site);
	TickFrames(30);
	TestTrue(u"a client that answers nothing gets 64 pieces, and is not ready", Connection.SentBytes == 64 * 900 && Client.Events.IsEmpty());
	Connection.RunUntil([&] { return Client.Terrain->IsGroundReady(); });
	TestEqual(u"a late joiner is ready once it has them all", Client.Terrain->GetEdits().Num(), 2999);

	Client.SpawnPawn(Site);
	TestTrue(u"dig and paint", Server.Terrain->LowerGround(Site, 2000, 600).bSucceeded && Server.Terrain->PaintGround(Site, u"Rock").bSucceeded);
	const double Dug = Server.HeightAt(Site);
	TestTrue(u"the server's ground is lower at once", Site.Z - Dug > 300);
	TestFalse(u"a client cannot edit", Client.Terrain->RaiseGround(Site).bSucceeded);
	TestTrue(u"a layer's name stays text", Server.Terrain->PaintGround(Site, u"a\"}, {\\").Error.Contains(u"but the layers are"));
	TestFalse(u"an edit off the map", Server.Terrain->SmoothGround(Corner - FVector(1e6, 0, 0)).bSucceeded);
	TestTrue(u"the client's floor follows", Connection.RunUntil([&] { return FMath::Abs(Client.FloorAt(Site) - Dug) < 0.1; }));

	FStreamer Saved(NM_Standalone);
	TestTrue(u"a saved game", Client.Terrain->GetEdits().Num() == 3001 && Saved.Terrain->AddEdits(Client.Terrain->GetEdits()).bSucceeded);
	const FString Hash = Server.Terrain->GetWorldAround(Site)->GetHash();
	return TestTrue(u"has the same ground", Saved.Terrain->GetWorldAround(Site)->GetHash() == Hash && Client.Terrain->GetWorldAround(Site)->GetHash() == Hash);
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
	Replicated<FLandforgeStreamSource>(Empty.Terrain, 0).Recipe = nullptr;
	StandIn::Tick(31);
	return TestEqual(u"a recipe that the network cannot name", Empty.AwaitEvents(), FString(u"failed;"));
}

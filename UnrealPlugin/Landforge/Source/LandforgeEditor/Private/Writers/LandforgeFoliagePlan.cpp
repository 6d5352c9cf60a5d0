// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "Writers/LandforgeFoliagePlan.h"

#include "Engine/StaticMesh.h"
#include "EngineUtils.h"
#include "FoliageType_InstancedStaticMesh.h"
#include "InstancedFoliage.h"
#include "InstancedFoliageActor.h"
#include "LandforgeBakeRecord.h"
#include "LandforgeWorld.h"
#include "Math/Interval.h"
#include "Writers/LandforgeAssetMaking.h"
#include "Writers/LandforgeSculptedGround.h"

namespace Landforge
{
/** The editor holds every instance in memory, and again for undo. Grass belongs in the material. */
static constexpr int32 MaxFoliageInstances = 4000000;

/** Squares of a rule's spacing, on the whole map and in one call of the library. */
static constexpr double MaxFoliageSquares = 2.0e8;
static constexpr double SquaresPerSowingSide = 512.0;

/** Under World Partition a foliage type must be an asset. */
static UFoliageType* GetFoliageType(const FString& Folder, const FLandforgeScatterMesh& Wanted)
{
	const int32 CullCm = FMath::RoundToInt32(FMath::Clamp(Wanted.ViewDistance, 100.0, 1.0e9));
	const FString Name = FString::Printf(TEXT("FT_%s_%dm%s"), *Wanted.Mesh->GetName(), CullCm / 100, Wanted.bCollides ? TEXT("_Solid") : TEXT(""));
	const auto IsUsable = [&Wanted](const UFoliageType_InstancedStaticMesh& Type) { return Type.GetStaticMesh() == Wanted.Mesh.Get(); };
	const auto Fill = [&Wanted, CullCm](UFoliageType_InstancedStaticMesh& Type)
	{
		Type.SetStaticMesh(Wanted.Mesh.Get());
		Type.CullDistance = FInt32Interval(CullCm / 5 * 4, CullCm);
		Type.BodyInstance.SetCollisionProfileName(Wanted.bCollides ? FName(TEXT("BlockAll")) : FName(TEXT("NoCollision")));
	};
	return FindOrMakeAsset<UFoliageType_InstancedStaticMesh>(Folder, Name, IsUsable, Fill);
}

/** A bake marks its instances as a procedural foliage volume does, so those that were painted stay, of any type. */
static void RemoveBakedFoliage(UWorld& World, const FGuid& LandscapeId)
{
	for (TActorIterator<AInstancedFoliageActor> Actor(&World); Actor; ++Actor)
	{
		for (const auto& Pair : Actor->GetFoliageInfos())
		{
			FFoliageInfo* Info = Actor->FindInfo(Pair.Key);
			TArray<int32> Baked;
			for (int32 Index = 0; Info && Index < Info->Instances.Num(); ++Index)
			{
				if (Info->Instances[Index].ProceduralGuid == LandscapeId)
				{
					Baked.Add(Index);
				}
			}
			if (!Baked.IsEmpty())
			{
				Actor->Modify();
				Info->RemoveInstances(Baked, true);
			}
		}
	}
}

static void AddFoliage(AInstancedFoliageActor& Actor, UFoliageType* Type, const TArray<FFoliageInstance>& Instances)
{
	TArray<const FFoliageInstance*> Pointers;
	for (const FFoliageInstance& Instance : Instances)
	{
		Pointers.Add(&Instance);
	}
	Actor.Modify();
	FFoliageInfo* Info = nullptr;
	const UFoliageType* Added = Actor.AddFoliageType(Type, &Info);
	if (Info)
	{
		Info->AddInstances(Added, Pointers);
	}
}
}

bool FLandforgeFoliagePlan::Make(const ULandforgeWorld& World, const FLandforgeLandscapeOptions& Options, FString& OutError)
{
	using namespace Landforge;

	const FVector Far = World.GetBounds().Max;
	for (int32 Entry = 0; Entry < Options.Foliage.Num(); ++Entry)
	{
		const FLandforgeScatterMesh& Wanted = Options.Foliage[Entry];
		if (!Wanted.Mesh)
		{
			continue;
		}
		FKind& Kind = Kinds.AddDefaulted_GetRef();
		Kind.Entry = Entry;
		const double SideCm = SquaresPerSowingSide * FMath::Max(Wanted.Rule.Spacing, 1.0);
		const int32 Columns = FMath::CeilToInt32(Far.X / SideCm);
		const int32 Rows = FMath::CeilToInt32(Far.Y / SideCm);
		bool bFits = Far.X * Far.Y * FMath::Square(SquaresPerSowingSide / SideCm) <= MaxFoliageSquares;
		for (int32 Tile = 0; bFits && Tile < Columns * Rows; ++Tile)
		{
			const int32 Row = Tile / Columns;
			const FVector NorthWest((Tile % Columns) * SideCm, Row * SideCm, 0.0);
			const FVector SouthEast((Tile % Columns + 1) * SideCm, (Row + 1) * SideCm, 0.0);
			TArray<FLandforgeScatterPoint> Points;
			if (!World.TryGetScatterPoints(Wanted.GetRuleOfEntry(Entry), NorthWest, SouthEast, Points, OutError))
			{
				OutError = FString::Printf(TEXT("Foliage entry %d cannot be placed: %s"), Entry, *OutError);
				return false;
			}
			for (const FLandforgeScatterPoint& Point : Points)
			{
				Kind.Instances.Add(Wanted.GetTransformAt(Point));
			}
			bFits = CountInstances() <= MaxFoliageInstances;
		}
		if (!bFits)
		{
			OutError = FString::Printf(
				TEXT("Foliage entry %d is too dense for this map, which takes at most %d instances. Raise its Spacing, or use Grass for small plants."), Entry,
				MaxFoliageInstances);
			return false;
		}
	}
	return true;
}

void FLandforgeFoliagePlan::GetAssets(const FLandforgeLandscapeOptions& Options)
{
	for (FKind& Kind : Kinds)
	{
		Kind.Type = Landforge::GetFoliageType(Options.AssetFolder, Options.Foliage[Kind.Entry]);
	}
}

int32 FLandforgeFoliagePlan::CountInstances() const
{
	int32 Count = 0;
	for (const FKind& Kind : Kinds)
	{
		Count += Kind.Instances.Num();
	}
	return Count;
}

void FLandforgeFoliagePlan::Place(ALandscape& Landscape, TArray<FString>& OutWarnings) const
{
	ULandforgeBakeRecord& Record = *ULandforgeBakeRecord::Of(&Landscape);
	Landforge::RemoveBakedFoliage(*Landscape.GetWorld(), Record.LandscapeId);
	Record.bHasFoliage = CountInstances() > 0;
	if (!Record.bHasFoliage)
	{
		return;
	}
	const FLandforgeSculptedGround Ground(Landscape);
	const FQuat Turn = Landscape.GetActorQuat();
	int32 Homeless = 0;
	for (const FKind& Kind : Kinds)
	{
		// Under World Partition each cell has a foliage actor of its own.
		TMap<AInstancedFoliageActor*, TArray<FFoliageInstance>> ByActor;
		for (const FTransform& OnMap : Kind.Instances)
		{
			FFoliageInstance Instance;
			Instance.Location = Ground.Locate(OnMap.GetLocation());
			Instance.Rotation = (Turn * OnMap.GetRotation()).Rotator();
			Instance.DrawScale3D = FVector3f(OnMap.GetScale3D());
			Instance.ProceduralGuid = Record.LandscapeId;
			if (AInstancedFoliageActor* Actor = AInstancedFoliageActor::Get(Landscape.GetWorld(), true, Landscape.GetLevel(), Instance.Location))
			{
				ByActor.FindOrAdd(Actor).Add(Instance);
			}
			else
			{
				++Homeless;
			}
		}
		for (const TPair<AInstancedFoliageActor*, TArray<FFoliageInstance>>& Share : ByActor)
		{
			Landforge::AddFoliage(*Share.Key, Kind.Type, Share.Value);
		}
	}
	if (Homeless > 0)
	{
		OutWarnings.Add(FString::Printf(TEXT("%d foliage instances were left out, since Unreal gave no foliage actor for their cells."), Homeless));
	}
}

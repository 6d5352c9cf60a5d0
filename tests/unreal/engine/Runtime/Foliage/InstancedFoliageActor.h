#pragma once

#include "Engine/World.h"
#include "FoliageType_InstancedStaticMesh.h"
#include "InstancedFoliage.h"

// Seen in: Houdini, VibeUE, public callers. World Partition has one to a cell, and gives none for a cell whose own is unloaded.
class AInstancedFoliageActor : public AActor
{
	STAND_IN_CLASS(AInstancedFoliageActor, AActor)
	static AInstancedFoliageActor* Get(UWorld* World, bool, ULevel*, const FVector& Location)
	{
		const FVector Cell = World->GetWorldPartition() ? Location / 25600 : FVector(0.0);
		FActorSpawnParameters Parameters;
		Parameters.Name = *FString::Printf(u"Foliage_%d_%d", FMath::FloorToInt32(Cell.X), FMath::FloorToInt32(Cell.Y));
		const FString Path = reinterpret_cast<UObject*>(World->GetCurrentLevel())->GetPathName() + u"." + Parameters.Name.ToString();
		AInstancedFoliageActor* Found = Cast<AInstancedFoliageActor>(StandIn::FindByPath(Path));
		return !Found ? World->SpawnActor<AInstancedFoliageActor>(Parameters) : Found->StandInLoaded ? Found : nullptr;
	}
	UFoliageType* AddFoliageType(const UFoliageType* Type, FFoliageInfo** OutInfo)
	{
		check(Type->HasAnyFlags(RF_Standalone) || !GetWorld()->GetWorldPartition());
		*OutInfo = &Infos.FindOrAdd(const_cast<UFoliageType*>(Type));
		return const_cast<UFoliageType*>(Type);
	}
	FFoliageInfo* FindInfo(const UFoliageType* Type) { return Infos.Find(const_cast<UFoliageType*>(Type)); }
	const TMap<UFoliageType*, FFoliageInfo>& GetFoliageInfos() const { return Infos; }

private:
	TMap<UFoliageType*, FFoliageInfo> Infos;
};

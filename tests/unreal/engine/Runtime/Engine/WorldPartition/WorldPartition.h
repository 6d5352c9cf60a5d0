#pragma once

#include "WorldPartition/WorldPartitionEditorLoaderAdapter.h"

// Seen in: ue-mcp, LandscapeCombinator. Pinning is taken to do nothing in a commandlet.
class UWorldPartition : public UObject
{
	STAND_IN_CLASS(UWorldPartition, UObject)
	void PinActors(const TArray<FGuid>& Guids)
	{
		for (UObject* Object : StandIn::Objects())
			if (AActor* Actor = Cast<AActor>(Object); Actor && StandInCanLoad && !IsRunningCommandlet() && Guids.Contains(Actor->GetActorGuid()))
				Actor->StandInLoaded = true;
	}
	template <class T>
	UWorldPartitionEditorLoaderAdapter* CreateEditorLoaderAdapter(UWorld*, const FBox& Box, const FString&)
	{
		UWorldPartitionEditorLoaderAdapter* Adapter = NewObject<UWorldPartitionEditorLoaderAdapter>(this);
		*Adapter->GetLoaderAdapter() = T{Box, StandInCanLoad};
		return Adapter;
	}
	bool StandInCanLoad = true;
};

// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeLevel.h"

#include "Editor.h"
#include "Engine/Level.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "HAL/FileManager.h"
#include "LandforgeBakeRecord.h"
#include "LandforgeFeature.h"
#include "LandforgeRecipe.h"
#include "Landscape.h"
#include "LevelUtils.h"
#include "Misc/App.h"
#include "Misc/PackageName.h"
#include "UObject/Package.h"
#include "UObject/UObjectIterator.h"
#include "WorldPartition/WorldPartition.h"
#include "WorldPartition/WorldPartitionActorDescInstance.h"
#include "WorldPartition/WorldPartitionHelpers.h"

namespace Landforge
{
UWorld* GetEditedWorld()
{
	return GEditor ? GEditor->GetEditorWorldContext().World() : nullptr;
}

bool CheckLevelIsWritable(UWorld* World, const ALandscape* Landscape, FString& OutError)
{
	if (!World)
	{
		OutError = TEXT("No level is open. Open or create one first.");
		return false;
	}
	if (GEditor->PlayWorld)
	{
		OutError = TEXT("The level is being played. Stop it first.");
		return false;
	}
	if (!FApp::CanEverRender())
	{
		OutError = TEXT("Unreal merges a landscape's edit layers on the GPU. Run without -nullrhi, and give a commandlet -AllowCommandletRendering.");
		return false;
	}
	if (Landscape && Landscape->GetWorld() != World)
	{
		OutError = TEXT("That landscape is not in the open level.");
		return false;
	}
	ULevel* Level = Landscape ? Landscape->GetLevel() : World->GetCurrentLevel();
	const FString PackageName = Level->GetPackage()->GetName();
	if (FLevelUtils::IsLevelLocked(Level))
	{
		OutError = FString::Printf(TEXT("The level %s is locked. Unlock it in the Levels window."), *PackageName);
		return false;
	}
	// Under World Partition each actor has a file of its own, and the level's file does not change.
	FString Filename;
	if (!World->GetWorldPartition() && FPackageName::DoesPackageExist(PackageName, &Filename) && IFileManager::Get().IsReadOnly(*Filename))
	{
		OutError = FString::Printf(TEXT("The level %s is read-only. Check it out, or make its file writable."), *PackageName);
		return false;
	}
	return true;
}

static TArray<FGuid> FindUnloadedActors(UWorld& World, UClass* Class)
{
	TSet<FGuid> Loaded;
	for (TActorIterator<AActor> It(&World); It; ++It)
	{
		Loaded.Add(It->GetActorGuid());
	}
	// A deleted actor is listed until its file is saved. One that was only unloaded has nothing to save.
	for (TObjectIterator<AActor> It; It; ++It)
	{
		if (!IsValid(*It) && It->GetPackage()->IsDirty())
		{
			Loaded.Add(It->GetActorGuid());
		}
	}
	TArray<FGuid> Unloaded;
	FWorldPartitionHelpers::ForEachActorDescInstance(World.GetWorldPartition(), Class,
		[&Loaded, &Unloaded](const FWorldPartitionActorDescInstance* Actor)
		{
			if (!Loaded.Contains(Actor->GetGuid()))
			{
				Unloaded.Add(Actor->GetGuid());
			}
			return true;
		});
	return Unloaded;
}

bool LoadEveryActor(UWorld& World, UClass* Class, FString& OutError)
{
	const TArray<FGuid> Unloaded = World.GetWorldPartition() ? FindUnloadedActors(World, Class) : TArray<FGuid>();
	if (Unloaded.IsEmpty())
	{
		return true;
	}
	World.GetWorldPartition()->PinActors(Unloaded);

	// Pinning can do nothing, for instance for an actor on a data layer that is switched off.
	const int32 Missing = FindUnloadedActors(World, Class).Num();
	if (Missing > 0)
	{
		OutError = FString::Printf(
			TEXT(
				"%d %s actors could not be loaded, so nothing was changed. Load the whole map in the World Partition window, with its data layers, or save the level if you have deleted them."),
			Missing, *Class->GetName());
	}
	return Missing == 0;
}

ALandscape* FindLandscape(UWorld* World, const ULandforgeRecipe* Recipe)
{
	if (!World || !Recipe)
	{
		return nullptr;
	}
	for (TActorIterator<ALandscape> It(World); It; ++It)
	{
		const ULandforgeBakeRecord* Record = ULandforgeBakeRecord::Of(*It);
		if (Record && Record->Recipe.Get() == Recipe)
		{
			return *It;
		}
	}
	return nullptr;
}

TArray<ALandforgeFeature*> FindFeatures(const ALandscape& Landscape)
{
	TArray<ALandforgeFeature*> Features;
	const ULandforgeBakeRecord* Record = ULandforgeBakeRecord::Of(&Landscape);
	for (TActorIterator<ALandforgeFeature> It(Landscape.GetWorld()); Record && It; ++It)
	{
		if (It->LandscapeId == Record->LandscapeId)
		{
			Features.Add(*It);
		}
	}
	return Features;
}

FOnListTouchedClasses& OnListTouchedClasses()
{
	static FOnListTouchedClasses Event;
	return Event;
}

FOnLandscapePlaced& OnLandscapePlaced()
{
	static FOnLandscapePlaced Event;
	return Event;
}
}

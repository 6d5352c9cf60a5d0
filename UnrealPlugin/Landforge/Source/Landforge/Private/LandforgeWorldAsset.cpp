// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeWorldAsset.h"

#include "LandforgeCalls.h"
#include "LandforgeWorld.h"

FLandforgeOutcome ULandforgeWorldAsset::StoreWorld(const ULandforgeWorld* World, int32 Channels)
{
	TArray<uint8> Bytes;
	FLandforgeOutcome Outcome = World ? World->SaveWorldToBytes(Bytes, Channels) : Landforge::OutcomeOf(TEXT("there is no world to store"));
	if (!Outcome.bSucceeded)
	{
		return Outcome;
	}
	StoredBytes = MoveTemp(Bytes);
	Hash = World->GetHash();
	Megabytes = static_cast<float>(StoredBytes.Num()) / 1.0e6f;
	MarkPackageDirty();
	return Outcome;
}

ULandforgeWorld* ULandforgeWorldAsset::LoadWorld(FString& Error) const
{
	return GetBytes(Error).IsEmpty() ? nullptr : ULandforgeWorld::LoadWorldFromBytes(StoredBytes, Error);
}

const TArray<uint8>& ULandforgeWorldAsset::GetBytes(FString& OutError) const
{
	if (StoredBytes.IsEmpty())
	{
		OutError = FString::Printf(TEXT("%s holds no world yet; store one in it"), *GetName());
	}
	return StoredBytes;
}

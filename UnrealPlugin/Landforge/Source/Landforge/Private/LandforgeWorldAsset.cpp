// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeWorldAsset.h"

#include "LandforgeWorld.h"

bool ULandforgeWorldAsset::StoreWorld(const ULandforgeWorld* World, FString& Error, int32 Channels)
{
	TArray<uint8> Bytes;
	Error = TEXT("there is no world to store");
	if (!World || !World->SaveWorldToBytes(Bytes, Error, Channels))
	{
		return false;
	}
	StoredBytes = MoveTemp(Bytes);
	Hash = World->GetHash();
	Megabytes = static_cast<float>(StoredBytes.Num()) / 1.0e6f;
	MarkPackageDirty();
	return true;
}

ULandforgeWorld* ULandforgeWorldAsset::LoadWorld(FString& Error) const
{
	if (StoredBytes.IsEmpty())
	{
		Error = FString::Printf(TEXT("%s holds no world yet; store one in it"), *GetName());
		return nullptr;
	}
	return ULandforgeWorld::LoadWorldFromBytes(StoredBytes, Error);
}

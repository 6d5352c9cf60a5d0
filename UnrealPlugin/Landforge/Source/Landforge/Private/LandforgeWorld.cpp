// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeWorld.h"

#include "LandforgeCalls.h"
#include "UObject/Package.h"

static_assert(static_cast<int32>(ELandforgeChannel::Layers) == LF_CHANNEL_LAYERS && static_cast<int32>(ELandforgeChannel::Masks) == LF_CHANNEL_MASKS &&
		static_cast<int32>(ELandforgeChannel::Plates) == LF_CHANNEL_PLATES && static_cast<int32>(ELandforgeChannel::Atlas) == LF_CHANNEL_ATLAS,
	"The library numbers its channels otherwise");

ULandforgeWorld* ULandforgeWorld::Create(FLandforgeWorldPtr InData)
{
	if (!InData.IsValid())
	{
		return nullptr;
	}
	ULandforgeWorld* Created = NewObject<ULandforgeWorld>(GetTransientPackage());
	Created->WorldData = MoveTemp(InData);
	return Created;
}

FVector ULandforgeWorld::ToMapM(const FVector& Location) const
{
	return (Location - Origin) / Landforge::CmPerM;
}

FVector ULandforgeWorld::ToLocation(const FVector& MapM) const
{
	return Origin + MapM * Landforge::CmPerM;
}

ULandforgeWorld* ULandforgeWorld::LoadWorldFromBytes(const TArray<uint8>& Bytes, FString& Error)
{
	Error.Reset();
	return Create(FLandforgeWorldData::FromBytes(Bytes, Error));
}

ULandforgeWorld* ULandforgeWorld::LoadWorldFromFile(const FString& Path, FString& Error)
{
	Error.Reset();
	return Create(FLandforgeWorldData::FromFile(Path, Error));
}

FLandforgeOutcome ULandforgeWorld::SaveWorldToBytes(TArray<uint8>& Bytes, int32 Channels) const
{
	FString Error = TEXT("the world is empty; get one from a bake or an asset");
	const bool bSaved = WorldData.IsValid() && WorldData->ToBytes(Channels, Bytes, Error);
	return Landforge::OutcomeOf(bSaved ? FString() : Error);
}

FBox ULandforgeWorld::GetBounds() const
{
	return WorldData.IsValid() ? FBox(Origin + WorldData->GetBounds().Min, Origin + WorldData->GetBounds().Max) : FBox(ForceInit);
}

FString ULandforgeWorld::GetHash() const
{
	return WorldData.IsValid() ? WorldData->GetHash() : FString();
}

FString ULandforgeWorld::GetRecipeToml() const
{
	return WorldData.IsValid() ? WorldData->GetRecipeToml() : FString();
}

TArray<FName> ULandforgeWorld::GetLayerNames() const
{
	return WorldData.IsValid() ? WorldData->GetLayerNames() : TArray<FName>();
}

TArray<FName> ULandforgeWorld::GetMaskNames() const
{
	return WorldData.IsValid() ? WorldData->GetMaskNames() : TArray<FName>();
}

TArray<FString> ULandforgeWorld::GetWarnings() const
{
	return WorldData.IsValid() ? WorldData->GetWarnings() : TArray<FString>();
}

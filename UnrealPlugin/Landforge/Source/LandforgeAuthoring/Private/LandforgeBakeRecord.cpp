// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeBakeRecord.h"

#include "GameFramework/Actor.h"
#include "LandforgeModule.h"
#include "Landscape.h"

ULandforgeBakeRecord::ULandforgeBakeRecord()
{
	bIsEditorOnly = true;
}

ULandforgeBakeRecord* ULandforgeBakeRecord::Of(const ALandscape* Landscape)
{
	return IsValid(Landscape) ? Landscape->FindComponentByClass<ULandforgeBakeRecord>() : nullptr;
}

FTransform ULandforgeBakeRecord::GetMapToLevel() const
{
	const FQuat Rotation = GetOwner()->GetActorQuat();
	return FTransform(Rotation, GetOwner()->GetActorLocation() - Rotation.GetUpVector() * AboveSeaCm);
}

FTransform ULandforgeBakeRecord::GetWorldToLevel() const
{
	return FTransform(FVector(CornerM, 0.0) * -Landforge::CmPerM) * GetMapToLevel();
}

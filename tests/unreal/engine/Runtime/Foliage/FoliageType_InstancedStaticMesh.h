#pragma once

#include "Engine/StaticMesh.h"
#include "Math/Interval.h"

// Seen in: public callers
struct FBodyInstance
{
	void SetCollisionProfileName(FName Name) { StandInProfile = Name; }
	FName StandInProfile = u"NoCollision";
};

// Seen in: VibeUE, Houdini, unreal-stub
class UFoliageType : public UObject
{
	STAND_IN_CLASS(UFoliageType, UObject)
	FInt32Interval CullDistance{0, 0};
	FBodyInstance BodyInstance;
};
class UFoliageType_InstancedStaticMesh : public UFoliageType
{
	STAND_IN_CLASS(UFoliageType_InstancedStaticMesh, UFoliageType)
	UStaticMesh* GetStaticMesh() const { return Mesh; }
	void SetStaticMesh(UStaticMesh* InMesh) { Mesh = InMesh; }

private:
	UStaticMesh* Mesh = nullptr;
};

#pragma once

#include "Components/SceneComponent.h"
#include "SceneTypes.h"

class UMaterialInterface;

// Seen in: Cesium, LandscapeCombinator, ue-mcp
class UPrimitiveComponent : public USceneComponent
{
	STAND_IN_CLASS(UPrimitiveComponent, USceneComponent)
	void SetCollisionEnabled(ECollisionEnabled::Type NewType) { Collision = NewType; }
	ECollisionEnabled::Type GetCollisionEnabled() const { return Collision; }
	void SetCollisionProfileName(FName ProfileName)
	{
		Collision = ProfileName == FName(u"NoCollision") ? ECollisionEnabled::NoCollision : ECollisionEnabled::QueryAndPhysics;
	}
	void SetGenerateOverlapEvents(bool) {}
	void SetCastShadow(bool bNewCastShadow) { CastShadow = bNewCastShadow; }
	void SetMaterial(int32 ElementIndex, UMaterialInterface* Material) { Materials.Add(ElementIndex, Material); }
	UMaterialInterface* GetMaterial(int32 ElementIndex) const { return Materials.FindRef(ElementIndex); }
	bool CastShadow = true;
	EShadowCacheInvalidationBehavior ShadowCacheInvalidationBehavior = EShadowCacheInvalidationBehavior::Auto;

private:
	ECollisionEnabled::Type Collision = ECollisionEnabled::QueryAndPhysics;
	TMap<int32, UMaterialInterface*> Materials;
};

#pragma once

#include "LandscapeEditTypes.h"
#include "UObject/Object.h"

// Seen in: Houdini (to 5.6), VibeUE (from 5.7), unreal-stub
class ULandscapeLayerInfoObject : public UObject
{
	STAND_IN_CLASS(ULandscapeLayerInfoObject, UObject)
	FName StandInName() const { return LayerName; }
	void* StandInProperty(FName Name) override { return Name == FName(u"PhysMaterial") ? &StandInPhysicalMaterial : nullptr; }
	UObject* StandInPhysicalMaterial = nullptr;
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	bool StandInBlends() const { return !bNoWeightBlend; }
	bool StandInCovers() const { return false; }
	FName LayerName;
	bool bNoWeightBlend = false;
#else
	bool StandInBlends() const { return BlendMethod != ELandscapeTargetLayerBlendMethod::None; }
	/** Whether its paint hides that of the edit layers below. */
	bool StandInCovers() const { return BlendMethod == ELandscapeTargetLayerBlendMethod::PremultipliedAlphaBlending; }
	const FName& GetLayerName() const { return LayerName; }
	void SetLayerName(const FName& InName, bool) { LayerName = InName; }
	ELandscapeTargetLayerBlendMethod GetBlendMethod() const { return BlendMethod; }
	void SetBlendMethod(ELandscapeTargetLayerBlendMethod Method, bool) { BlendMethod = Method; }

private:
	FName LayerName;
	ELandscapeTargetLayerBlendMethod BlendMethod = ELandscapeTargetLayerBlendMethod::None;
#endif
};

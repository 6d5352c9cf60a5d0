#pragma once

#include "Misc/EngineVersionComparison.h"
#include "UObject/Object.h"

#if !UE_VERSION_OLDER_THAN(5, 7, 0)
enum class ELandscapeTargetLayerBlendMethod : uint8;
#endif

// Seen in: Houdini (to 5.6), VibeUE (from 5.7)
class ULandscapeLayerInfoObject : public UObject
{
	STAND_IN_CLASS(ULandscapeLayerInfoObject, UObject)
	FName StandInName() const { return LayerName; }
	bool StandInBlends() const { return !bNoWeightBlend; }
#if UE_VERSION_OLDER_THAN(5, 7, 0)
	FName LayerName;
	bool bNoWeightBlend = false;
#else
	const FName& GetLayerName() const { return LayerName; }
	void SetLayerName(const FName& InName, bool) { LayerName = InName; }
	void SetBlendMethod(ELandscapeTargetLayerBlendMethod Method, bool) { bNoWeightBlend = uint8(Method) == 0; }

private:
	FName LayerName;
	bool bNoWeightBlend = true;
#endif
};

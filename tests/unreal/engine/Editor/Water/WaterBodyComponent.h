#pragma once

#include "Components/PrimitiveComponent.h"
#include "WaterSplineMetadata.h"

// Seen in: OneButtonLevelGeneration
struct FOnWaterBodyChangedParams
{
	bool bShapeOrPositionChanged = false;
	bool bUserTriggered = false;
};

// Seen in: OneButtonLevelGeneration, Unreal-AI-Landscape
class UWaterBodyComponent : public UPrimitiveComponent
{
	STAND_IN_CLASS(UWaterBodyComponent, UPrimitiveComponent)
	UWaterSplineMetadata* GetWaterSplineMetadata() const { return Metadata; }
	void OnWaterBodyChanged(const FOnWaterBodyChangedParams&) {}
	void UpdateWaterBodyRenderData() {}
	bool bAffectsLandscape = true;

protected:
	/** A body that is placed with the flag set adds a brush to the landscape, and can hang the editor. */
	void OnRegister() override { check(!bAffectsLandscape); }

private:
	UWaterSplineMetadata* Metadata = CreateDefaultSubobject<UWaterSplineMetadata>(u"Metadata");
};

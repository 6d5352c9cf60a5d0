// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "Operations/LandforgeOperation.h"

/** Reads any landscape, erodes it, and writes the change onto an edit layer of its own. */
class FLandforgeErosion : public FLandforgeOperation
{
public:
	using FLandforgeOperation::FLandforgeOperation;

	void Start(double Strength, double SeaLevelCm);

private:
	virtual bool Finish(const FLandforgeWorldPtr& Data) override;

	TArray<uint16> Uneroded;
};

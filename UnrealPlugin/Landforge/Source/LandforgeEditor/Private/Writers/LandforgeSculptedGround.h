// Copyright the Landforge authors. MIT OR Apache-2.0.

#pragma once

#include "CoreMinimal.h"
#include "LandforgeBakeRecord.h"
#include "Landscape.h"
#include "Writers/LandforgeEditLayers.h"

/** A baked landscape's ground as it stands, with all that was sculpted on it. It must be loaded and merged. */
class FLandforgeSculptedGround
{
public:
	explicit FLandforgeSculptedGround(ALandscape& Landscape)
	{
		const ULandforgeBakeRecord& Record = *ULandforgeBakeRecord::Of(&Landscape);
		Heights = Landforge::ReadLayerHeights(Landscape, Record.GetExtent(), FGuid());
		Size = Record.Size;
		GridToLevel = Landscape.GetActorTransform();
	}

	/** The location in the level of the ground at a position in the map's centimetres, whose Z does not count. */
	FVector Locate(const FVector& OnMap) const
	{
		const FVector2D Cell(OnMap.X / GridToLevel.GetScale3D().X, OnMap.Y / GridToLevel.GetScale3D().Y);
		const double Code = Landforge::SampleHeightCode(Heights, Size, Cell);
		return GridToLevel.TransformPosition(FVector(Cell.X, Cell.Y, (Code - Landforge::NoHeightChange) / Landforge::HeightCodesPerCm));
	}

private:
	TArray<uint16> Heights;
	FIntPoint Size = FIntPoint(0, 0);
	FTransform GridToLevel;
};

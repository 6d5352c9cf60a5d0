// Copyright the Landforge authors. MIT OR Apache-2.0.

#include "LandforgeTerrainMaterials.h"

#include "LandforgeBakeRecord.h"
#include "LandforgeTerrain.h"
#include "Materials/MaterialInterface.h"
#include "Writers/LandforgeAssets.h"

void Landforge::GiveTerrainsMaterials(UObject* PlacedAsset, const TArray<AActor*>& Actors)
{
	const FString Folder = FLandforgeLandscapeOptions().AssetFolder;
	const ALandforgeTerrain* Defaults = GetDefault<ALandforgeTerrain>();
	for (AActor* Actor : Actors)
	{
		// The preview that follows a drag is transient.
		ALandforgeTerrain* Terrain = Cast<ALandforgeTerrain>(Actor);
		if (!Terrain || Terrain->HasAnyFlags(RF_Transient))
		{
			continue;
		}
		Terrain->Modify();
		if (Terrain->Material.Get() == Defaults->Material.Get())
		{
			Terrain->Material = GetSimpleMeshMaterial(Folder);
		}
		if (Terrain->WaterMaterial.Get() == Defaults->WaterMaterial.Get())
		{
			Terrain->WaterMaterial = GetSimpleWaterMaterial(Folder);
		}
	}
}

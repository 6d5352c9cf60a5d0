// A pixel shader round LandforgeAtlas.ush, as a material's Custom node would call it.

#include "LandforgeAtlas.ush"

Texture2D RegionMap : register(t0);
Texture2D TerrainData : register(t1);
Texture2D LandUseData : register(t2);

float4 main(float2 UV : TEXCOORD0) : SV_Target
{
	return float4(LandforgeAtlasColor(RegionMap, TerrainData, LandUseData, UV), 1.0f);
}

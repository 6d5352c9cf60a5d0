// Copyright the Landforge authors. MIT OR Apache-2.0.

using UnrealBuildTool;

public class LandforgeWater : ModuleRules
{
	public LandforgeWater(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PrivateDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "Engine", "Landforge", "LandforgeAuthoring", "LandforgeEditor", "LandforgeFeatures", "Landscape",
			"ProceduralMeshComponent", "UnrealEd", "Water",
		});
	}
}

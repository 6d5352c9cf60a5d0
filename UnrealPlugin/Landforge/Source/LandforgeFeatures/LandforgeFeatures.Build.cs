// Copyright the Landforge authors. MIT OR Apache-2.0.

using UnrealBuildTool;

// The actors of a baked level. It links no archive, so that the level can be packaged for any platform.
public class LandforgeFeatures : ModuleRules
{
	public LandforgeFeatures(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PublicDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "Engine", "ProceduralMeshComponent",
		});
	}
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

using UnrealBuildTool;

public class LandforgePCG : ModuleRules
{
	public LandforgePCG(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PublicDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "Engine", "Landforge", "LandforgeFeatures", "PCG",
		});
	}
}

// Copyright the Landforge authors. MIT OR Apache-2.0.

using UnrealBuildTool;

public class LandforgeShaders : ModuleRules
{
	public LandforgeShaders(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PrivateDependencyModuleNames.AddRange(new string[] { "Core", "Projects", "RenderCore" });
	}
}

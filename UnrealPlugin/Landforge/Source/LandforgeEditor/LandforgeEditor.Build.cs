// Copyright the Landforge authors. MIT OR Apache-2.0.

using UnrealBuildTool;

public class LandforgeEditor : ModuleRules
{
	public LandforgeEditor(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		PublicDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "Engine", "Landforge",
		});

		// LandscapeEdit.h includes a header of Foliage.
		PrivateDependencyModuleNames.AddRange(new string[]
		{
			"AssetRegistry", "AssetTools", "DesktopPlatform", "Foliage", "InputCore", "Landscape", "MaterialEditor",
			"ProceduralMeshComponent", "PropertyEditor", "RenderCore", "RHI", "Slate", "SlateCore", "ToolMenus", "UnrealEd",
		});
	}
}

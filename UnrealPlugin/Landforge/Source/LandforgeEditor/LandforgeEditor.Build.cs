// Copyright the Landforge authors. MIT OR Apache-2.0.

using UnrealBuildTool;

public class LandforgeEditor : ModuleRules
{
	public LandforgeEditor(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		// LandscapeEdit.h includes a header of Foliage.
		PublicDependencyModuleNames.AddRange(new string[]
		{
			"Core", "CoreUObject", "Engine", "Foliage", "Landforge", "LandforgeAuthoring", "LandforgeFeatures", "Landscape",
		});

		PrivateDependencyModuleNames.AddRange(new string[]
		{
			"AssetRegistry", "AssetTools", "DesktopPlatform", "InputCore", "MaterialEditor", "PhysicsCore", "ProceduralMeshComponent",
			"Projects", "PropertyEditor", "RenderCore", "RHI", "Slate", "SlateCore", "ToolMenus", "UnrealEd",
		});
	}
}

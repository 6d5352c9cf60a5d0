//! What a saved level needs of the plugin's modules.

use anyhow::{Result, ensure};
use regex_lite::Regex;

use crate::tree::{self, Module};

/// The plugin's types that a level from 0.1.0 may name, by the paths that they had then.
const RELEASED: [(&str, &str); 11] = [
    ("Class", "Landforge.LandforgeFeature"),
    ("Struct", "Landforge.LandforgeFeatureInfo"),
    ("Enum", "Landforge.ELandforgeFeatureKind"),
    ("Class", "Landforge.LandforgeTerrain"),
    ("Class", "Landforge.LandforgeRecipe"),
    ("Class", "LandforgeEditor.LandforgeBakeRecord"),
    ("Struct", "LandforgeEditor.LandforgeLandscapeOptions"),
    ("Class", "LandforgeEditor.LandforgeSketch"),
    ("Class", "LandforgeEditor.LandforgeSketchSpline"),
    ("Class", "LandforgeEditor.LandforgeSketchVolume"),
    ("Enum", "LandforgeEditor.ELandforgeSketchKind"),
];

fn declares(module: &Module, pattern: &str) -> bool {
    let declaration = Regex::new(&format!(r"(?m)^(class|struct|enum class) (\w+_API )?{pattern}")).unwrap();
    tree::files(&module.folder, ".h").iter().any(|header| declaration.is_match(&tree::read(header)))
}

/// Standalone Game loads no Editor module, and a baked level is packaged for platforms that have no archive.
pub fn classes_are_there_when_a_level_is_played() -> Result<()> {
    for module in tree::MODULES.iter() {
        ensure!(
            !module.entry.contains(r#""Editor""#) || !declares(module, r"\w+ : public (AActor|U\w*Component)$"),
            "{} has an actor or a component, which a standalone game would miss",
            module.name
        );
        ensure!(
            !declares(module, "ALandforgeFeature :") || !module.entry.contains("PlatformAllowList"),
            "the feature actor is missing on some platforms"
        );
    }
    Ok(())
}

pub fn released_types_are_found() -> Result<()> {
    let redirects = tree::read(&tree::repository().join("UnrealPlugin/Landforge/Config/DefaultLandforge.ini"));
    for (kind, old) in RELEASED {
        let line = format!(r#"(?m)^\+{kind}Redirects=\(OldName="/Script/{old}",NewName="/Script/([\w.]+)"\)$"#);
        let redirect = Regex::new(&line).unwrap().captures(&redirects);
        let path = redirect.as_ref().map_or(old, |found| &found[1]);
        let is_there = |module: &Module| {
            let name = path.strip_prefix(&format!("{}.", module.name));
            name.is_some_and(|name| declares(module, &format!("[AUF]?{name}( :|$)")))
        };
        ensure!(tree::MODULES.iter().any(is_there), "a saved {old} is looked for as {path}, which does not exist");
    }
    Ok(())
}

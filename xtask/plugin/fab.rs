//! The plugin as Fab takes it: one plugin to a package, and one package to an engine version.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use serde_json::{Value, json};

use super::{COMPANIONS, Platform, files, install};

const ENGINE_VERSIONS: [&str; 4] = ["5.5", "5.6", "5.7", "5.8"];

/// Counted from the plugin's folder.
const MAX_PATH_CHARACTERS: usize = 170;

const NOTICE: &str = "// Copyright the Landforge authors";

#[derive(clap::Args)]
pub struct Args {
    /// The listing's address, as Fab gives it
    #[arg(long, value_name = "URL")]
    fab_url: String,
    /// Where the manual is published
    #[arg(long, value_name = "URL")]
    docs_url: String,
    /// Where users get help
    #[arg(long, value_name = "URL")]
    support_url: String,
    /// The year of publication, for the copyright lines
    #[arg(long)]
    year: u16,
}

pub fn run(args: &Args) -> Result<()> {
    let folder = crate::root().join("target/fab");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let archives = Platform::value_variants().iter().map(|platform| Ok((*platform, platform.build()?)));
    install(&folder, &archives.collect::<Result<Vec<_>>>()?)?;
    arrange(&folder, args.year)?;
    for version in ENGINE_VERSIONS {
        stamp(&folder.join("Landforge/Landforge.uplugin"), version, args)?;
        let name = format!("landforge-fab-{}-ue{version}.zip", env!("CARGO_PKG_VERSION"));
        crate::dist::zip(&folder, &["Landforge"], &folder.join(name))?;
    }
    Ok(())
}

/// A listed plugin may depend only on the engine's, so the companions go where Unreal does not look for plugins.
fn arrange(plugins: &Path, year: u16) -> Result<()> {
    let plugin = plugins.join("Landforge");
    fs::remove_file(plugin.join("installed-files.txt"))?;
    fs::create_dir(plugin.join("Extras"))?;
    for name in COMPANIONS {
        fs::rename(plugins.join(name), plugin.join("Extras").join(name))?;
    }
    for name in files(&plugin, true)? {
        let length = Path::new("Landforge").join(&name).as_os_str().len();
        ensure!(length <= MAX_PATH_CHARACTERS, "the path of {} is too long for Fab", name.display());
        if name.extension().is_some_and(|ending| ["h", "hpp", "cpp", "cs", "ush"].iter().any(|known| ending == *known))
        {
            let text = fs::read_to_string(plugin.join(&name))?;
            let rest =
                text.strip_prefix(NOTICE).map_or_else(|| format!(". MIT OR Apache-2.0.\n\n{text}"), str::to_owned);
            fs::write(plugin.join(&name), format!("// Copyright {year} the Landforge authors{rest}"))?;
        }
    }
    Ok(())
}

fn stamp(path: &Path, engine_version: &str, args: &Args) -> Result<()> {
    let mut descriptor: Value = serde_json::from_slice(&fs::read(path)?)?;
    descriptor["EngineVersion"] = json!(format!("{engine_version}.0"));
    descriptor["FabURL"] = json!(args.fab_url);
    descriptor["DocsURL"] = json!(args.docs_url);
    descriptor["SupportURL"] = json!(args.support_url);
    // Fab wants each module to name its platforms, also the one that runs anywhere.
    for module in descriptor["Modules"].as_array_mut().into_iter().flatten() {
        if module["PlatformAllowList"].is_null() {
            module["PlatformAllowList"] = json!(["Win64", "Linux", "LinuxArm64", "Mac", "Android", "IOS"]);
        }
    }
    Ok(fs::write(path, serde_json::to_string_pretty(&descriptor)? + "\n")?)
}

#[test]
fn a_package_is_one_plugin_that_names_its_engine_and_its_year() {
    let folder = tempfile::tempdir().unwrap();
    super::install_sources(&super::sources(), folder.path()).unwrap();
    let plugin = folder.path().join("Landforge");
    fs::write(plugin.join("Source/bare.h"), "int bare;\n").unwrap();
    arrange(folder.path(), 2031).unwrap();
    let args = Args { fab_url: "fab".into(), docs_url: "docs".into(), support_url: "help".into(), year: 2031 };
    for version in ["5.5", "5.8"] {
        stamp(&plugin.join("Landforge.uplugin"), version, &args).unwrap();
    }

    let read = |name: &str| fs::read_to_string(plugin.join(name)).unwrap();
    let descriptor: Value = serde_json::from_str(&read("Landforge.uplugin")).unwrap();
    assert_eq!(
        ["EngineVersion", "FabURL", "DocsURL", "SupportURL"].map(|key| &descriptor[key]),
        ["5.8.0", "fab", "docs", "help"]
    );
    assert!(descriptor["Modules"].as_array().unwrap().iter().all(|module| module["PlatformAllowList"].is_array()));
    let notice = "// Copyright 2031 the Landforge authors. MIT OR Apache-2.0.\n\n";
    assert_eq!(read("Source/bare.h"), format!("{notice}int bare;\n"));
    assert!(
        read("Extras/LandforgePCG/Source/LandforgePCG/LandforgePCG.Build.cs").starts_with(&format!("{notice}using"))
    );
    assert!(plugin.join("Resources/Icon128.png").exists() && !folder.path().join("LandforgeWater").exists());
}

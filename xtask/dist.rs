//! What a release offers for download: the Unreal plugin, and a C SDK for this machine's platform.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde_json::Value;

use crate::plugin::{self, Platform, copy, files};
use crate::{cargo, notices, root};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(clap::Args)]
pub struct Args {
    /// What the plugin gets an archive for; may be repeated [default: all]
    #[arg(long, value_enum, ignore_case = true)]
    platform: Vec<Platform>,
}

pub fn run(args: &Args) -> Result<()> {
    let dist = root().join("target/dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }

    let sdk = format!("landforge-sdk-{VERSION}-{OS}-{ARCH}");
    fill_sdk(&dist.join(&sdk))?;
    zip(&dist, &[&sdk], &dist.join(format!("{sdk}.zip")))?;

    let platforms = if args.platform.is_empty() { Platform::value_variants() } else { &args.platform };
    let archives = platforms.iter().map(|platform| Ok((*platform, platform.build()?))).collect::<Result<Vec<_>>>()?;
    plugin::install(&dist.join("Plugins"), &archives)?;
    zip(&dist, &["Plugins"], &dist.join(format!("landforge-unreal-{VERSION}.zip")))
}

fn fill_sdk(sdk: &Path) -> Result<()> {
    let shared = format!("{DLL_PREFIX}landforge{DLL_SUFFIX}");
    // Without a name of its own, a program would look for the library where it lay when the program was linked.
    let naming = match OS {
        "windows" => String::new(),
        "macos" => format!("-- -Clink-arg=-Wl,-install_name,@rpath/{shared}"),
        _ => format!("-- -Clink-arg=-Wl,-soname,{shared}"),
    };
    for (command, options) in [("rustc -p landforge --lib --crate-type cdylib", &*naming), ("build", "")] {
        for path in
            built_files(&cargo(&format!("{command} --release --message-format=json-render-diagnostics {options}"))?)
        {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name == format!("landforge{EXE_SUFFIX}") || name == "landforge.dll" {
                copy(&path, &sdk.join("bin").join(&*name))?;
                fs::set_permissions(sdk.join("bin").join(&*name), fs::metadata(&path)?.permissions())?;
            } else if [&*shared, "liblandforge.a", "landforge.lib", "landforge.dll.lib"].contains(&&*name) {
                copy(&path, &sdk.join("lib").join(&*name))?;
            }
        }
    }
    for (from, to) in [("include", "include"), ("sdk/example", "example"), ("docs", "docs")] {
        for name in files(&root().join(from), true)? {
            copy(&root().join(from).join(&name), &sdk.join(to).join(name))?;
        }
    }
    notices::write(sdk)?;
    let package = sdk.join("lib/cmake/Landforge");
    copy(&root().join("sdk/LandforgeConfig.cmake"), &package.join("LandforgeConfig.cmake"))?;
    let version = include_str!("../sdk/LandforgeConfigVersion.cmake.in").replace("@VERSION@", VERSION);
    Ok(fs::write(package.join("LandforgeConfigVersion.cmake"), version)?)
}

pub fn zip(folder: &Path, names: &[&str], archive: &Path) -> Result<()> {
    let mut cmake = Command::new("cmake");
    cmake.args(["-E", "tar", "cf"]).arg(archive).arg("--format=zip").args(names).current_dir(folder);
    ensure!(
        cmake.status().context("the zip files are packed by CMake; install it")?.success(),
        "cannot write {}",
        archive.display()
    );
    println!("{}", archive.display());
    Ok(())
}

/// The files that cargo's JSON messages say it built.
fn built_files(messages: &str) -> Vec<PathBuf> {
    let messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    messages
        .filter_map(|mut message| serde_json::from_value::<Vec<PathBuf>>(message["filenames"].take()).ok())
        .flatten()
        .collect()
}

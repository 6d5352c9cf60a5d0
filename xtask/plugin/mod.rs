//! Builds the archives into the Unreal plugin, and installs it.

pub mod fab;
mod platform;
pub mod recipe_asset;
mod universal;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use platform::Platform;

const LIBRARY_MODULE: &str = "Source/ThirdParty/LandforgeLibrary";

/// The optional plugins, which depend on Landforge and on one of the engine's.
const COMPANIONS: [&str; 2] = ["LandforgePCG", "LandforgeWater"];

#[derive(clap::Args)]
pub struct Args {
    /// An Unreal project's folder or .uproject file. Without it the plugin is completed in UnrealPlugin/
    #[arg(long, value_name = "PROJECT")]
    into: Option<PathBuf>,
    /// What to build an archive for; may be repeated [default: this machine's]
    #[arg(long, value_enum, ignore_case = true)]
    platform: Vec<Platform>,
}

pub fn run(args: &Args) -> Result<()> {
    let project = args.into.as_deref().map(project_folder).transpose()?;
    let platforms = if args.platform.is_empty() { vec![Platform::host()] } else { args.platform.clone() };
    let archives = platforms.iter().map(|platform| Ok((*platform, platform.build()?))).collect::<Result<Vec<_>>>()?;

    let plugins = project.map_or_else(sources, |project| project.join("Plugins"));
    install(&plugins, &archives)?;
    println!("The plugin is in {}", plugins.join("Landforge").display());
    Ok(())
}

fn sources() -> PathBuf {
    crate::root().join("UnrealPlugin")
}

/// Puts the plugins into a folder, complete with headers, archives and licences.
pub fn install(plugins: &Path, archives: &[(Platform, PathBuf)]) -> Result<()> {
    if plugins != sources() {
        install_sources(&sources(), plugins)?;
    }
    let library = plugins.join("Landforge").join(LIBRARY_MODULE);
    for header in files(&crate::root().join("include"), true)? {
        copy(&crate::root().join("include").join(&header), &library.join("include").join(&header))?;
    }
    for (platform, archive) in archives {
        copy(archive, &library.join("lib").join(platform.name()).join(platform.archive_name()))?;
    }
    crate::notices::write(&plugins.join("Landforge"))
}

fn project_folder(given: &Path) -> Result<PathBuf> {
    let is_project = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("uproject"));
    let folder = std::path::absolute(if is_project(given) { given.with_file_name(".") } else { given.to_owned() })?;
    ensure!(
        files(&folder, false)?.iter().any(|name| is_project(name)),
        "{} has no .uproject file; --into takes an Unreal project's folder",
        folder.display()
    );
    Ok(folder)
}

/// The files in a folder, relative to it.
pub fn files(folder: &Path, at_any_depth: bool) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let (path, name) = entry.map(|entry| (entry.path(), PathBuf::from(entry.file_name())))?;
        if !path.is_dir() {
            found.push(name);
        } else if at_any_depth {
            found.extend(files(&path, true)?.iter().map(|inner| name.join(inner)));
        }
    }
    found.sort();
    Ok(found)
}

/// Leaves a file that is already right untouched, so that Unreal does not rebuild what includes it.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let bytes = fs::read(from).with_context(|| format!("cannot read {}", from.display()))?;
    if fs::read(to).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let written = fs::create_dir_all(to.with_file_name("")).and_then(|()| fs::write(to, bytes));
    written.with_context(|| format!("cannot write {}", to.display()))
}

/// Copies the plugins, and removes the files that an earlier install wrote and this one lacks, which Unreal would
/// otherwise compile. Whatever else lies there is the user's.
fn install_sources(from: &Path, to: &Path) -> Result<()> {
    let built =
        |part: std::path::Component| ["Binaries", "Intermediate", "lib"].iter().any(|name| part.as_os_str() == *name);
    let mut sources = files(from, true)?;
    sources.retain(|path| !path.components().any(built));
    let list = to.join("Landforge/installed-files.txt");
    let earlier = fs::read_to_string(&list).unwrap_or_default();
    for source in &sources {
        copy(&from.join(source), &to.join(source))?;
    }
    let is_ours = |path: &&Path| {
        ["Landforge"].iter().chain(&COMPANIONS).any(|plugin| path.starts_with(plugin))
            && !path.iter().any(|part| part == "..")
    };
    for stale in earlier.lines().map(Path::new).filter(is_ours) {
        if !sources.iter().any(|source| source == stale) && to.join(stale).exists() {
            fs::remove_file(to.join(stale)).with_context(|| format!("cannot remove {}", to.join(stale).display()))?;
        }
    }
    let names = sources.iter().map(|source| source.to_string_lossy().replace('\\', "/") + "\n");
    Ok(fs::write(list, String::from_iter(names))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(paths: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for path in paths.iter().map(|path| folder.path().join(path)) {
            fs::create_dir_all(path.with_file_name("")).unwrap();
            fs::write(path, "text").unwrap();
        }
        folder
    }

    #[test]
    fn an_update_removes_only_what_it_once_installed() {
        let project = tree(&["Landforge/Source/Mine.cpp", "Other/Other.uplugin"]);
        install_sources(tree(&["Landforge/Source/Old.cpp", "Landforge/Binaries/A.dll"]).path(), project.path())
            .unwrap();
        install_sources(tree(&["Landforge/Source/New.cpp"]).path(), project.path()).unwrap();
        let left = [
            "Landforge/Source/Mine.cpp",
            "Landforge/Source/New.cpp",
            "Landforge/installed-files.txt",
            "Other/Other.uplugin",
        ];
        assert_eq!(files(project.path(), true).unwrap(), left.map(PathBuf::from));
    }

    #[test]
    fn a_project_is_named_by_its_folder_or_its_file() {
        let project = tree(&["My Game.uproject", "Content/A.uasset"]);
        assert_eq!(project_folder(&project.path().join("My Game.uproject")).unwrap(), project.path());
        assert_eq!(project_folder(project.path()).unwrap(), project.path());
        assert!(project_folder(&project.path().join("Content")).unwrap_err().to_string().contains("no .uproject"));
    }
}

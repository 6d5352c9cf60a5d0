//! Records what a release promises to keep: its header, hashes and asset defaults, and a recipe, a world and an economy
//! that it saved.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use landforge_bake::Request;
use landforge_bake::context::Context;
use landforge_runtime::economy::{DAY, Economy};
use landforge_store::stored::Channels;
use landforge_store::{economy, recipe, stored};

const RECIPE: &str = "preset = 'island'\nsize = 64\n[atlas]\nregions = 60";

/// The first release's files are here, and each later one has a folder inside it.
const FROZEN: &str = "tests/frozen";
const HASHES: &str = "tests/portable/hashes.txt";

/// The folder of each release.
pub fn releases() -> Result<Vec<PathBuf>> {
    let mut folders = vec![crate::root().join(FROZEN)];
    for entry in fs::read_dir(&folders[0])? {
        folders.push(entry?.path());
    }
    folders.retain(|folder| folder.join("version.txt").exists());
    Ok(folders)
}

pub fn run() -> Result<()> {
    let version = env!("CARGO_PKG_VERSION");
    for release in releases()? {
        let is_new = fs::read_to_string(release.join("version.txt"))?.trim() != version;
        ensure!(is_new, "{version} is frozen in {} for good; raise the version in Cargo.toml", release.display());
    }
    let context = Context::new(0, true)?;
    let request = Request::from(recipe::parse(RECIPE.as_bytes(), "the frozen recipe")?);
    let world = context.start(move |worker| request.prepare(worker.job())?.bake(worker))?.join()?.world;
    let mut economy = Economy::new(world.atlas.as_ref().context("the frozen recipe has no atlas")?, 1);
    economy.advance(400 * DAY)?;
    let population: u32 = economy.towns().map(|town| town.people).sum();
    let codes = world.heights.codes.values();
    let expected =
        format!("{:016x} {} {} {population}\n", world.hash, codes[codes.len() / 2], world.water.rivers.len());

    let folder = crate::root().join(FROZEN).join(version);
    fs::create_dir_all(&folder)?;
    fs::copy(crate::root().join(FROZEN).join("caller.c"), folder.join("caller.c"))?;
    fs::copy(crate::root().join(HASHES), folder.join("hashes.txt"))?;
    fs::copy(crate::root().join(crate::plugin::recipe_asset::DEFAULTS_FILE), folder.join("asset_defaults.json"))?;
    fs::write(folder.join("landforge.h"), crate::HEADER)?;
    fs::write(folder.join("recipe.toml"), recipe::to_toml(&world.recipe))?;
    fs::write(folder.join("world.lfw"), context.run(|job| stored::to_bytes(job, &world, Channels::ALL))??)?;
    fs::write(folder.join("economy.bin"), economy::to_bytes(&world, &economy))?;
    fs::write(folder.join("expected.txt"), expected)?;
    Ok(fs::write(folder.join("version.txt"), format!("{version}\n"))?)
}

/// The first line of the hashes names their generator.
#[test]
fn no_hash_has_changed_under_a_released_generator() {
    let current = fs::read_to_string(crate::root().join(HASHES)).unwrap();
    assert_eq!(
        current.lines().next(),
        Some(&*format!("generator {}", landforge_model::GENERATOR)),
        "run tools/check-platforms --rewrite"
    );
    for release in releases().unwrap() {
        let released = fs::read_to_string(release.join("hashes.txt")).unwrap();
        if released.lines().next() == current.lines().next() {
            for line in released.lines() {
                assert!(current.lines().any(|kept| kept == line), "{line} has changed: raise GENERATOR");
            }
        }
    }
}

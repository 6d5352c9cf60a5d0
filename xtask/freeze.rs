//! Records what a release promises to keep reading: its header, and a recipe, a world and an economy that it saved.

use std::fs;

use anyhow::{Context as _, Result};
use landforge_bake::Request;
use landforge_bake::context::Context;
use landforge_runtime::economy::{DAY, Economy};
use landforge_store::stored::Channels;
use landforge_store::{economy, recipe, stored};

const RECIPE: &str = "preset = 'island'\nsize = 64\n[atlas]\nregions = 60";

pub fn run() -> Result<()> {
    let (folder, context) = (crate::root().join("tests/frozen"), Context::new(0, true)?);
    let request = Request::from(recipe::parse(RECIPE.as_bytes(), "the frozen recipe")?);
    let world = context.start(move |worker| request.prepare(worker.job())?.bake(worker))?.join()?.world;
    let mut economy = Economy::new(world.atlas.as_ref().context("the frozen recipe has no atlas")?, 1);
    economy.advance(400 * DAY)?;
    let population: u32 = economy.towns().map(|town| town.people).sum();
    let codes = world.heights.codes.values();
    let expected =
        format!("{:016x} {} {} {population}\n", world.hash, codes[codes.len() / 2], world.water.rivers.len());

    fs::write(folder.join("landforge.h"), crate::HEADER)?;
    fs::write(folder.join("recipe.toml"), recipe::to_toml(&world.recipe))?;
    fs::write(folder.join("world.lfw"), context.run(|job| stored::to_bytes(job, &world, Channels::ALL))??)?;
    fs::write(folder.join("economy.bin"), economy::to_bytes(&world, &economy))?;
    Ok(fs::write(folder.join("expected.txt"), expected)?)
}

//! What writing a folder would destroy that cannot be made again.

use std::collections::BTreeSet;

use landforge_grid::Job;
use landforge_import::files::Files;
use landforge_model::{GENERATOR, World};
use landforge_store::{file, stored};

use super::earlier::Earlier;
use super::names::{RECIPE_FILE, WORLD_FILE, is_input};
use super::origins::Origins;
use crate::{Error, Result};

/// The most files that a message names.
const MOST_NAMED: usize = 5;

/// What is about to be written.
pub(super) struct Next<'a> {
    /// `None` before it is baked.
    pub world: Option<&'a World>,
    pub inputs: &'a Files,
    /// Whether its `recipe.toml` is the earlier one, with the user's edits.
    pub keeps_recipe: bool,
}

pub(super) fn refuse(job: &Job, earlier: &Earlier, next: &Next) -> Result<()> {
    let origins = Origins::read(earlier.folder);
    let next_origins = origins.next(earlier, next.inputs);
    let copied: BTreeSet<u64> = next.inputs.iter().map(|(_, input)| file::checksum(&input.bytes)).collect();
    let is_kept = |name: &str| {
        (name == RECIPE_FILE && next.keeps_recipe)
            || earlier.found.get(name).is_some_and(|found| copied.contains(found))
    };
    let is_only_copy = |name: &str| {
        is_input(name) && !earlier.edited.contains(name) && !origins.can_spare(job, earlier, name, &next_origins)
    };
    let edited = earlier.edited.iter().filter(|name| !is_kept(name));
    let only_copies = earlier.found.keys().filter(|name| !is_kept(name) && is_only_copy(name));

    let losses = [
        lost_world(job, earlier, next.world),
        listed(edited.collect()).map(|names| format!("what was edited in {names}")),
        listed(only_copies.collect()).map(|names| format!("the only known copy of {names}")),
    ];
    let losses: Vec<String> = losses.into_iter().flatten().collect();
    if losses.is_empty() {
        return Ok(());
    }
    Err(Error::NeedsConsent { folder: earlier.folder.into(), losses: losses.join("; and ") })
}

fn listed(names: Vec<&String>) -> Option<String> {
    let named: Vec<&str> = names.iter().take(MOST_NAMED).map(|name| name.as_str()).collect();
    match names.len() - named.len() {
        _ if names.is_empty() => None,
        0 => Some(named.join(", ")),
        more => Some(format!("{} and {more} more", named.join(", "))),
    }
}

/// Only the generator that made a world can bake it again.
fn lost_world(job: &Job, earlier: &Earlier, next: Option<&World>) -> Option<String> {
    let generator = earlier.meta["generator"].as_u64().filter(|&generator| generator != u64::from(GENERATOR))?;
    let is_repainted = |next: &World| {
        let old = file::read(&earlier.folder.join(WORLD_FILE), file::MAX_WORLD_BYTES);
        old.and_then(|bytes| stored::from_bytes(job, &bytes)).is_ok_and(|old| {
            (&old.heights, &old.water, &old.masks, &old.tectonics)
                == (&next.heights, &next.water, &next.masks, &next.tectonics)
                && old.atlas.is_some() == next.atlas.is_some()
        })
    };
    // A later version's world may hold what this one skips.
    let is_kept = generator < u64::from(GENERATOR) && next.is_some_and(is_repainted);
    (!is_kept && !earlier.found.is_empty())
        .then(|| format!("its world, which generator {generator} made and generator {GENERATOR} cannot bake again"))
}

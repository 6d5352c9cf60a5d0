//! A recipe with all that its bake needs from outside.

use std::path::{Path, PathBuf};

use landforge_world::context::Worker;
use landforge_world::layout::Layout;
use landforge_world::own_land::Inputs;
use landforge_world::presets::Preset;
use landforge_world::{Recipe, World};

use crate::recipe::{self, Parsed};
use crate::{Result, memory};

/// A checked recipe, and where the files that it names come from.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Request {
    pub recipe: Recipe,
    /// What the recipe's paths are relative to; empty for the working folder.
    pub folder: PathBuf,
    /// Sentences for the designer, which the world will carry.
    pub warnings: Vec<String>,
}

impl From<Recipe> for Request {
    fn from(recipe: Recipe) -> Self {
        Self { recipe, ..Self::default() }
    }
}

impl From<Parsed> for Request {
    fn from(Parsed { recipe, warnings }: Parsed) -> Self {
        Self { recipe, warnings, ..Self::default() }
    }
}

impl Request {
    /// Reads a recipe file. Keys that it leaves out come from `base`, else from the preset that it names.
    pub fn load(path: &Path, base: Option<&Preset>) -> Result<Request> {
        Ok(Request { folder: path.parent().unwrap_or(path).into(), ..recipe::load(path, base)?.into() })
    }

    /// Changes one key; see [`recipe::set`].
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.recipe = recipe::set(&self.recipe, key, value)?;
        Ok(())
    }

    /// Reads the recipe's files and bakes it, unless it will not fit in memory.
    pub fn bake(&self, worker: &mut Worker) -> Result<World> {
        let (asked, legal) = (self.recipe.size, Layout::nearest(self.recipe.size)?.size());
        self.recipe.unreal.pinned()?;
        memory::check(legal)?;
        let mut world = worker.bake(&self.recipe, &Inputs::default())?;
        let resized = (legal != asked).then(|| {
            format!(
                "Unreal cannot import {asked} vertices, so the size is {}, the nearest that it can. \
                 The map keeps its width on the ground",
                world.layout.size()
            )
        });
        world.warnings.splice(0..0, self.warnings.iter().cloned().chain(resized));
        Ok(world)
    }
}

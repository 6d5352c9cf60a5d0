//! Recipes, which cross as text and key paths.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use landforge_world::own_land::Inputs;
use landforge_world::{Recipe, presets};
use safer_ffi::derive_ReprC;
use safer_ffi::prelude::repr_c;

use crate::args::{create, destroy, optional_text};
use crate::status::{Failure, LfStatus, guard};

/// Everything that decides a world. Its keys are always within their ranges.
#[derive_ReprC]
#[repr(opaque)]
#[derive(Clone)]
pub struct LfRecipe {
    pub(crate) recipe: Recipe,
    /// What the caller has supplied for the files that the recipe names.
    pub(crate) inputs: Inputs,
}

/// A preset's recipe. A null `preset` gives the default one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_recipe_create(
    preset: *const c_char,
    recipe: Option<&mut MaybeUninit<repr_c::Box<LfRecipe>>>,
) -> LfStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let name = unsafe { optional_text(preset, "preset") }?.unwrap_or(presets::PRESETS[0].name);
        let preset = presets::find(name).ok_or_else(|| Failure::input(format!("there is no preset called {name}")))?;
        create(recipe, "recipe", || Ok(LfRecipe { recipe: (preset.recipe)(), inputs: Inputs::default() }))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn lf_recipe_destroy(recipe: Option<repr_c::Box<LfRecipe>>) {
    destroy(recipe);
}

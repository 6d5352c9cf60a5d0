//! A world after a change to its edits, made from the one before. It has the bits of a full bake.

use landforge_grid::{Grid, HeightField, Job, Result, Window};
use landforge_land::cover::Canvas;
use landforge_model::cover::{Layer, Mask};
use landforge_model::inputs::Inputs;
use landforge_model::settings::{Edit, EditKind};
use landforge_model::{Frame, Recipe, World};

use crate::map::{self, Grids};
use crate::paint::layers;
use crate::plan::Plan;

/// Masks and paint follow edited ground no further than this.
pub(crate) const EDIT_REACH_CELLS: u32 = 24;
/// With more changes than this, the whole map is baked.
const MOST_PATCHES: usize = 64;

/// `None` if `earlier`, which was baked from the same files, differs in more than a few edits.
pub(crate) fn patched(
    job: &Job,
    earlier: &World,
    recipe: &Recipe,
    inputs: &Inputs,
    plan: &Plan,
    frame: &Frame,
) -> Result<Option<World>> {
    // The window and the height range count by what comes of them, which is compared below.
    let Recipe { edits, window_m, unreal, .. } = recipe.clone();
    let but_for_edits = Recipe { edits, window_m, unreal, ..earlier.recipe.clone() };
    // Over a seam an edit would show twice.
    if recipe.wrap_x || but_for_edits != *recipe || earlier.frame().window != frame.window {
        return Ok(None);
    }
    let reach = |edit: &Edit| {
        let [low_m, high_m] = edit.bounds_m();
        Window::round(low_m, high_m, frame.window.cell_m).padded(EDIT_REACH_CELLS as usize).overlap(&frame.window)
    };
    let patches: Vec<Window> =
        changed(&earlier.recipe.edits, &recipe.edits).map(reach).filter(|patch| patch.cells() > 0).collect();
    let scale = map::scale(recipe, inputs, plan)?;
    let is_small =
        patches.len() <= MOST_PATCHES && 2 * patches.iter().map(Window::cells).sum::<usize>() < frame.window.cells();
    if !is_small || scale != earlier.heights.scale {
        return Ok(None);
    }

    let layer = |layer: &Layer| {
        Ok(Layer { name: layer.name.clone(), color: layer.color, weights: layer.weights.try_clone(job)? })
    };
    let mut painted: Vec<Layer> = earlier.layers.iter().map(layer).collect::<Result<_>>()?;
    let mut all_codes = earlier.heights.codes.try_clone(job)?;
    let mut all_biomes = earlier.biomes.try_clone(job)?;
    let mut all_masks: Vec<Grid<u8>> =
        earlier.masks.iter().map(|mask| mask.values.to_plain(job)).collect::<Result<_>>()?;
    for window in patches {
        let Grids { codes, biomes, masks } =
            map::grids(job, recipe, inputs, plan, scale, &Frame { window, is_whole: false, ..*frame })?;
        let heights = HeightField { wrap_x: false, codes, scale };
        let canvas = Canvas {
            frame: Frame { window, is_whole: false, ..earlier.frame() },
            heights: &heights,
            summit_m: earlier.world_summit_m.unwrap_or_default() as f32,
            biomes: &biomes,
            masks: &masks,
        };
        let corner = (window.first - frame.window.first).as_usizevec2().into();
        for (own, all) in layers(job, recipe, &canvas)?.iter().zip(&mut painted) {
            paste(&own.weights, &mut all.weights, corner);
        }
        for (own, all) in masks.iter().zip(&mut all_masks) {
            paste(own.values.plain()?, all, corner);
        }
        paste(&heights.codes, &mut all_codes, corner);
        paste(&biomes, &mut all_biomes, corner);
    }
    let mask = |(mask, values): (&Mask, Grid<u8>)| Mask { name: mask.name.clone(), values: values.into() };
    let grids =
        Grids { codes: all_codes, biomes: all_biomes, masks: earlier.masks.iter().zip(all_masks).map(mask).collect() };
    let world = World { layers: painted, ..map::assembled(job, recipe, inputs, plan, frame, scale, grids)? };
    world.sealed(job).map(Some)
}

/// The edits of either list that may act otherwise in the other.
fn changed<'a>(before: &'a [Edit], after: &'a [Edit]) -> impl Iterator<Item = &'a Edit> {
    let same_start = before.iter().zip(after).take_while(|(a, b)| a == b).count();
    let before = &before[same_start..];
    let after = &after[same_start..];
    let same_end = before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
    let (after, later) = after.split_at(after.len() - same_end);
    // Such a level follows what the edits before it have made of the land.
    let follows = |edit: &&Edit| edit.kind == EditKind::Level && edit.height_m.is_none();
    before[..before.len() - same_end].iter().chain(after).chain(later.iter().filter(follows))
}

fn paste<T: Copy>(part: &Grid<T>, whole: &mut Grid<T>, [west, north]: [usize; 2]) {
    let width = part.shape().width;
    let whole_width = whole.shape().width;
    for (from, to) in part.values().chunks(width).zip(whole.values_mut().chunks_mut(whole_width).skip(north)) {
        to[west..west + width].copy_from_slice(from);
    }
}

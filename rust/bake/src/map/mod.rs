//! A map: the plan's detail on one window of the world, or on all of it.

mod asked_masks;
mod frame;
mod grids;
mod piece;
mod records;

pub(crate) use frame::{check_window, frame};
pub(crate) use grids::{Grids, MOST_PLAIN_CELLS};
use landforge_grid::{HeightField, HeightScale, Job, Result};
use landforge_model::inputs::Inputs;
use landforge_model::layout::{self, Layout};
use landforge_model::settings::AskedMask;
use landforge_model::{Frame, Recipe, Warning, World};
use piece::Maker;

use crate::plan::Plan;

/// The land should fill this share of a pinned range, unless the steps are as fine as those of Unreal's default Z scale.
const LEAST_RANGE_SHARE: f64 = 0.1;
const FINE_STEP_M: f64 = 0.008;

/// The world of a settled recipe, without its paint.
pub(crate) fn unpainted(job: &Job, recipe: &Recipe, inputs: &Inputs, plan: &Plan, frame: &Frame) -> Result<World> {
    let scale = scale(recipe, inputs, plan)?;
    assembled(job, recipe, inputs, plan, frame, scale, grids(job, recipe, inputs, plan, scale, frame)?)
}

/// A very large map has more tiles than a cache could keep for the next bake. It needs only those that one band of its
/// pieces shares with the next.
pub(crate) fn useful_tile_bytes(frame: &Frame) -> usize {
    const BAND_BYTES_PER_COLUMN: usize = 24 << 10;
    if frame.window.cells() > MOST_PLAIN_CELLS { BAND_BYTES_PER_COLUMN * frame.window.width } else { usize::MAX }
}

/// That of every map of the world.
pub(crate) fn scale(recipe: &Recipe, inputs: &Inputs, plan: &Plan) -> Result<HeightScale> {
    height_scale(recipe, plan, range_m(recipe, inputs, plan))
}

pub(crate) fn grids(
    job: &Job,
    recipe: &Recipe,
    inputs: &Inputs,
    plan: &Plan,
    scale: HeightScale,
    frame: &Frame,
) -> Result<Grids> {
    let asked_masks = AskedMask::of(&recipe.layers);
    let maker = Maker { plan, asked_masks, own_masks: &inputs.painted.masks, survey: inputs.heightmap.as_ref(), scale };
    Grids::make(job, &maker, frame, frame.window.cells() > MOST_PLAIN_CELLS)
}

/// A map's grids, with all else that it holds but its paint.
pub(crate) fn assembled(
    job: &Job,
    recipe: &Recipe,
    inputs: &Inputs,
    plan: &Plan,
    frame: &Frame,
    scale: HeightScale,
    Grids { codes, biomes, masks }: Grids,
) -> Result<World> {
    let (low_m, high_m) = range_m(recipe, inputs, plan);
    let heights = HeightField { wrap_x: frame.shape().wrap_x, codes, scale };
    let ground = landforge_water::MapGround { frame, heights: &heights, lift_m: plan.land.lift_m, biomes: &biomes };
    let (water, atlas) = records::places(job, recipe, plan, &ground)?;
    let window_m = (!frame.is_whole).then(|| frame.origin_m().to_array());
    Ok(World {
        recipe: Recipe { window_m, ..recipe.clone() },
        layout: Layout::nearest(recipe.size)?,
        origin_m: frame.origin_m().into(),
        world_summit_m: Some(high_m.into()),
        tectonics: records::tectonics(&plan.land.tectonics, frame),
        rain_mm_yr: records::rain_mm_yr(job, &plan.land.rain_mm_yr, frame)?,
        biomes: biomes.closed(job)?,
        layers: Vec::new(),
        masks,
        warnings: [
            inputs.warnings(frame),
            plan.land.warnings.clone(),
            plan.places.warnings.clone(),
            plan.directed.warnings.clone(),
            wide_range_warning(recipe, (low_m, high_m))?.into_iter().collect(),
        ]
        .concat(),
        hash: 0,
        heights,
        water,
        atlas,
    })
}

/// The lowest and the highest ground of the whole world, which all of its maps share.
fn range_m(recipe: &Recipe, inputs: &Inputs, plan: &Plan) -> (f32, f32) {
    let (low_m, high_m) = plan.waters.range_m;
    let of_plan = (low_m - plan.land.lift_m, high_m - plan.land.lift_m);
    let (least_m, most_m) = plan.land.survey_range_m.filter(|_| inputs.keeps_heights(recipe)).unwrap_or(of_plan);
    (of_plan.0.min(least_m), of_plan.1.max(most_m))
}

/// That of the land without its edits, for as long as they fit into it.
fn height_scale(recipe: &Recipe, plan: &Plan, (low_m, high_m): (f32, f32)) -> Result<HeightScale> {
    let (least_m, most_m) = plan.edits.range_m();
    let edited_m = (low_m.min(least_m - plan.land.lift_m), high_m.max(most_m - plan.land.lift_m));
    // A pinned range that is too narrow is refused with the heights that it must hold, those of the edits too.
    let widened = layout::height_scale(&recipe.unreal, edited_m)?;
    let scale = layout::height_scale(&recipe.unreal, (low_m, high_m))?;
    let fits = edited_m.0 >= low_m.min(scale.to_m(0.0)) && edited_m.1 <= high_m.max(scale.to_m(u16::MAX.into()));
    Ok(if fits { scale } else { widened })
}

/// A warning if the recipe pins a range that leaves the land few of the codes, and steps that show.
fn wide_range_warning(recipe: &Recipe, (low_m, high_m): (f32, f32)) -> Result<Option<Warning>> {
    let warning = |HeightScale { step_m, .. }: HeightScale| {
        let share = f64::from(high_m - low_m) / (step_m * f64::from(u16::MAX));
        (share < LEAST_RANGE_SHARE && step_m > FINE_STEP_M).then_some(Warning::WideRange { share, step_m })
    };
    Ok(recipe.unreal.pinned()?.and_then(warning))
}

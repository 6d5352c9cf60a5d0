//! One piece of a map: the natural ground, then what people and water do to it, then its masks.
//!
//! Every step has a bounded reach, so a piece is the same in whichever map it lies.

use landforge_atlas::{Built, FinishedLand, LandUse, Works};
use landforge_grid::math::to_byte;
use landforge_grid::sampling::Curve;
use landforge_grid::{Grid, HeightScale, Job, Patch, Result, Window};
use landforge_land::cover::{self, Form, Surface};
use landforge_land::edits::Reshaping;
use landforge_land::ground::{GROUND_REACH, Ground, Prepared, THICK_DEPOSIT_M};
use landforge_land::steer::HELD_REACH;
use landforge_model::inputs::Survey;
use landforge_model::settings::AskedMask;

use super::asked_masks::{asked_mask, own_mask};
use crate::plan::{Plan, Source};

/// How far round a piece the work must go, in cells.
pub(super) fn margin(plan: &Plan) -> usize {
    /// Of the guesses about a heightmap's ground.
    const SURVEY_REACH: usize = 3;
    /// Of a town's seat on a coarse map.
    const SEAT_REACH: usize = 2;
    let held = if plan.land.held.keeps_heights() { HELD_REACH } else { 0 };
    GROUND_REACH.max(SURVEY_REACH) + held + landforge_water::BED_REACH + SEAT_REACH + cover::REACH
}

/// How far round a piece the ground without its small forms is read.
pub(super) fn broad_margin_m(plan: &Plan, cell_m: f64) -> f64 {
    plan.directed.works.as_ref().map_or(0.0, |works| works.margin_m(cell_m)).max(soft_margin_m(cell_m))
}

/// Smoothing blurs a lattice with about this cell, or with the map's if that is coarser.
const SOFT_CELL_M: f64 = 8.0;

fn soft_margin_m(cell_m: f64) -> f64 {
    8.0 * cell_m.max(SOFT_CELL_M)
}

/// A road keeps its level up to a river's edge on a map with finer cells than this. On a coarser one it would dam a brook.
const BANK_RESOLVING_CELL_M: f64 = 5.0;
const DEEPEST_TOWN_FILL_M: f32 = 8.0;
/// A flood plain may be planed this far into the rock under its sediment.
const PLANED_ROCK_M: f32 = 0.8;

/// What a map's pieces are made from.
pub(super) struct Maker<'a> {
    pub plan: &'a Plan,
    pub survey: Option<&'a Survey>,
    pub scale: HeightScale,
    pub own_masks: &'a [(String, Grid<f32>)],
    pub asked_masks: Vec<AskedMask>,
}

pub(super) struct Made {
    pub codes: Patch<u16>,
    pub biomes: Patch<u8>,
    pub masks: Vec<(String, Patch<u8>)>,
}

impl Maker<'_> {
    /// `prepared` holds the tiles under the piece and its [`margin`], unless the ground is a heightmap as it is.
    pub fn make(&self, job: &Job, prepared: Option<&Prepared>, piece: Window) -> Result<Made> {
        let Plan { land, waters, places, directed, edits } = self.plan;
        let waterways = self.plan.water().waterways;
        let window = piece.padded(margin(self.plan));
        let margins = |part: Window, reach_m: f32| waterways.margins(job, part, reach_m);
        let reshaping = edits.on(job, window, margins);
        let added_slope = reshaping.as_ref().map(Reshaping::added_slope);
        let mut ground = match prepared {
            Some(prepared) => prepared.ground(job, window, added_slope.as_ref()),
            None => Ground::surveyed(job, self.surveyed_m(job, window)),
        };
        let mut rough_m = edits.smooth(window).then(|| self.rough_m(job, prepared, &ground.height_m));
        job.check()?;

        let mut clear = |ground: &mut Ground, rebuilt: &Patch| {
            ground.clear(job, rebuilt);
            rough_m.iter_mut().for_each(|rough_m| rough_m.update(job, |i, rough| rough * (1.0 - rebuilt[i])));
        };
        let undug_m = ground.height_m.clone();
        if let Some(flattened) = waterways.reshape(job, &mut ground.height_m) {
            clear(&mut ground, &flattened);
        }
        let dug_m = Patch::from_fn(job, window, |i| ground.height_m[i] - undug_m[i]);
        let mut riverside = Patch::filled(window, 0.0);
        if prepared.is_some() {
            let loose_m = Patch::from_fn(job, window, |i| THICK_DEPOSIT_M * ground.deposits[i] + PLANED_ROCK_M);
            riverside = waterways.shape_valleys(job, &loose_m, &mut ground.height_m);
        }
        // On a heightmap that stays as it is, towns and roads lie on the ground.
        let works = directed.works.as_ref().filter(|works| works.levels(window.cell_m)).zip(prepared);
        let broad_m = |(works, prepared): (&Works, &Prepared)| {
            let mut broad_m = prepared.broad_m(job, window, works.margin_m(window.cell_m));
            waterways.reshape(job, &mut broad_m);
            broad_m
        };
        // Roads are laid out on the plan, so a town fills the ravines that the plan does not know, as they do.
        let town_m = |own: (&Works, &Prepared)| {
            let mut town_m = broad_m(own);
            let plan_m = Patch::sampled_from(job, self.plan.water().surface_m, town_m.window(), Curve::Smooth);
            town_m.update(job, |i, broad| broad + (plan_m[i] - broad).clamp(0.0, DEEPEST_TOWN_FILL_M));
            town_m
        };
        if let Some(rebuilt) = works.and_then(|own| own.0.level_towns(job, || town_m(own), &mut ground.height_m)) {
            clear(&mut ground, &rebuilt);
        }
        // The natural ground keeps to the world's range. What is done to it on purpose need not.
        let natural_m = ground.height_m.clone();
        if let Some(sites) = directed.sites.on(job, window, margins) {
            let cleared = sites.apply(None, &mut ground.height_m);
            clear(&mut ground, &cleared);
        }
        let levelled_m = |mut broad_m: Patch| {
            directed.sites.on(job, broad_m.window(), margins).map(|sites| sites.apply(None, &mut broad_m));
            broad_m
        };
        // On a coarse map a road's bench is far wider than the road. It must not eat into a site.
        let is_coarse = window.cell_m >= BANK_RESOLVING_CELL_M && works.is_some();
        let unbuilt_m = is_coarse.then(|| ground.height_m.clone());
        let built =
            works.and_then(|own| own.0.build_roads(job, || levelled_m(broad_m(own)), &riverside, &mut ground.height_m));
        if let Some(unbuilt_m) = unbuilt_m {
            directed.sites.restore_sites(job, &unbuilt_m, &mut ground.height_m);
        }
        built.iter().for_each(|built| clear(&mut ground, &built.rebuilt));
        let kept = land.held.apply(job, || self.survey_m(job, window), &mut ground.height_m);
        if let Some(reshaping) = reshaping {
            let cleared = reshaping.apply(rough_m, &mut ground.height_m);
            ground.clear(job, &cleared);
        }

        let keep_towns_dry = |height_m: &mut Patch| {
            let works = directed.works.iter().filter(|works| works.atlas.levelled && prepared.is_some());
            works.for_each(|works| works.keep_towns_dry(|| waterways.lake_levels_m(job, window), height_m));
        };
        keep_towns_dry(&mut ground.height_m);
        let dry_m = ground.height_m.clone();
        let wetting = waterways.fill(job, riverside, prepared.is_some(), &mut ground.height_m);
        if let Some(Built { bench, .. }) = built.filter(|_| window.cell_m < BANK_RESOLVING_CELL_M) {
            ground.height_m.update(job, |i, height| height + (dry_m[i] - height) * bench[i] * (1.0 - wetting.cover[i]));
        }
        if prepared.is_some() {
            directed.works.iter().for_each(|works| works.seat_towns(&mut ground.height_m));
            keep_towns_dry(&mut ground.height_m);
            directed.sites.restore_sites(job, &dry_m, &mut ground.height_m);
            let (low_m, high_m) = waters.range_m;
            ground.height_m.update(
                job,
                #[inline(always)]
                |i, height| {
                    let change_m = dry_m[i] - natural_m[i] + dug_m[i];
                    height.clamp(low_m + change_m.min(0.0), high_m + change_m.max(0.0))
                },
            );
        }
        if let Some(kept) = kept {
            kept.restore(job, &mut ground.height_m);
        }
        job.check()?;

        let form = Form::of(job, &waters.drainage, &ground.height_m);
        let surface = Surface {
            drainage: &waters.drainage,
            ground: &ground,
            form: &form,
            inland_water: &wetting.cover,
            lake_shore: &wetting.lake_shore,
            gravel: &wetting.gravel,
            riverside: &wetting.riverside,
        };
        let wetness = surface.wetness(job);
        let weather = places.climate.weather(job, &ground.height_m, &form.rises[1], &wetness);
        let mut masks = surface.masks(job, &places.climate, &weather, &wetness);
        let has_sites = !directed.sites.is_empty();
        let sites = has_sites.then(|| directed.sites.site_shares(job, window, |_| true));
        if let Some(works) = &directed.works {
            let settled = has_sites.then(|| directed.sites.site_shares(job, window, |site| directed.is_settled[site]));
            let water = Patch::from_fn(job, window, |i| wetting.cover[i].max(f32::from(ground.height_m[i] <= 0.0)));
            let mut barren = Patch::from_fn(job, window, |i| ground.rock[i].max(ground.sand[i]).max(wetting.gravel[i]));
            sites.iter().for_each(|sites| barren.update(job, |i, barren| barren.max(sites[i])));
            let finished = FinishedLand {
                slope: &form.slope,
                convexity: &form.convexity,
                celsius: &weather.celsius,
                water: &water,
                barren: &barren,
                settled: settled.as_ref(),
            };
            let LandUse { field, wood, town, road } = works.land_use(job, &finished);
            masks.extend([("field", field), ("wood", wood), ("town", town), ("road", road)]);
        }
        masks.extend(sites.map(|sites| ("site", Patch::from_fn(job, window, |i| to_byte(sites[i])))));
        masks.extend(
            self.asked_masks.iter().map(|&asked| (asked.name(), asked_mask(job, self.plan, &form, piece, asked))),
        );
        let own_masks =
            self.own_masks.iter().map(|(name, shades)| (name.clone(), own_mask(job, shades, land.extent_m, piece)));
        let mut height_m = ground.height_m.cropped(piece);
        height_m.update(job, |_, height| height - land.lift_m);
        Ok(Made {
            codes: self.scale.codes(job, &height_m)?,
            biomes: weather.biomes(job, &wetness, &wetting.in_lake, &wetting.in_sea).cropped(piece),
            masks: masks.into_iter().map(|(name, mask)| (name.into(), mask.cropped(piece))).chain(own_masks).collect(),
        })
    }

    /// How far the natural ground stands above what it would be without its small forms.
    fn rough_m(&self, job: &Job, prepared: Option<&Prepared>, height_m: &Patch) -> Patch {
        let window = height_m.window();
        let margin_m = soft_margin_m(window.cell_m);
        let [low_m, high_m] = window.corners_m();
        let broad_m = match prepared {
            Some(prepared) => prepared.broad_m(job, window, margin_m),
            None => {
                self.surveyed_m(job, Window::round(low_m - margin_m, high_m + margin_m, window.cell_m.max(SOFT_CELL_M)))
            }
        };
        let soft_m = broad_m.blurred(job, 2).sampled(job, window, Curve::Smooth);
        Patch::from_fn(job, window, |i| height_m[i] - soft_m[i])
    }

    /// The heightmap, with what the plan has changed in it.
    fn surveyed_m(&self, job: &Job, window: Window) -> Patch {
        let mut height_m = self.survey_m(job, window);
        if let Source::Survey { change_m: Some(change_m) } = &self.plan.waters.source {
            let change_m = Patch::sampled_from(job, change_m, window, Curve::Exact);
            height_m.update(job, |i, height| height + change_m[i]);
        }
        height_m
    }

    /// On the plan's scale of heights.
    fn survey_m(&self, job: &Job, window: Window) -> Patch {
        let mut height_m = self.survey.map_or_else(|| Patch::filled(window, 0.0), |survey| survey.on_window(window));
        height_m.update(job, |_, height| height + self.plan.land.lift_m);
        height_m
    }
}

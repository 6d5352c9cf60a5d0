//! The natural ground in any window, at any cell size: a level of detail, and the small landforms on it.

mod boulders;
mod channels;
mod coast;
mod dips;
mod dunes;
mod joints;
mod moraine;
mod pans;
mod place;
mod rims;
mod rock;
mod runnels;
mod sediment;
mod sheet;
mod slumps;
mod soil;
mod steepen;
mod summit;
#[cfg(test)]
mod tests;

use landforge_grid::math::smoothstep;
use landforge_grid::noise::Seed;
use landforge_grid::sampling::{AVERAGED_RATIO, COARSEST_LEVEL_RATIO, Curve, source_window};
use landforge_grid::{Grid, Job, Patch, Result, Window};
use landforge_model::water::River;

pub use dips::REACH as GROUND_REACH;
pub use dunes::sand_seas;
pub use moraine::till;
pub use place::{Ground, THICK_DEPOSIT_M};
use place::{Landform, Place};
use summit::Summit;

use crate::detail::{Cut, FLANKS_REACH, Pyramid, RiverValleys, Root, Tiles, flanks};
use crate::relief::{Relief, Shaping};

/// No level is finer. A finer map gets its smallest forms from the landforms alone.
const FINEST_CELL_M: f64 = 0.35;
/// Roads and towns are levelled to the ground as a level with about this cell has it.
const BROAD_CELL_M: f64 = 8.0;

/// What the plan hands to the detail, besides its relief.
pub struct Waters<'a> {
    pub rivers: &'a [River],
    /// The vertices of lakes and rivers.
    pub in_water: &'a Grid<bool>,
    pub has_sea: bool,
    /// From [`sand_seas`].
    pub sand: Option<Grid<f32>>,
    /// From [`till`].
    pub till: Option<Grid<f32>>,
    /// The vertices of salt pans.
    pub in_pan: Option<&'a Grid<bool>>,
}

/// The ground of a whole world. Any number of threads may ask it for windows.
#[derive(Debug)]
pub struct Detail {
    pyramid: Pyramid,
    plan_m: Grid<f32>,
    seed: Seed,
    /// In the order in which they act.
    landforms: Vec<Box<dyn Landform>>,
    summit: Summit,
}

/// The tiles under some windows.
pub struct Prepared<'a> {
    detail: &'a Detail,
    level: u32,
    tiles: Tiles,
    broad_tiles: Tiles,
    /// How far the summit must be lifted.
    lift_m: f32,
}

impl Detail {
    pub fn new(job: &Job, shaping: &Shaping, relief: Relief, waters: Waters) -> Result<Detail> {
        let plan_m = relief.surface_m(job)?;
        let (low_m, high_m) = plan_m.range(job)?;
        let Relief { hill_m, fill_m, country, strength, is_imported, hard_beds_m } = relief;
        let relief_m = high_m - if waters.has_sea { low_m.max(0.0) } else { low_m };
        let faint = strength.min(1.0);

        let mut landforms: Vec<Box<dyn Landform>> =
            vec![Box::new(rock::Rock::new(shaping, relief_m, strength, is_imported))];
        if !hard_beds_m.is_empty() {
            landforms.push(Box::new(rims::Rims { tops_m: hard_beds_m, boldness: shaping.level_bedding() }));
        }
        landforms.push(Box::new(soil::Soil { strength: faint }));
        landforms.push(Box::new(slumps::Slumps { strength: faint }));
        // An import's shores are as nature made them.
        let has_shores = waters.has_sea && !is_imported;
        let cliffs = if has_shores { shaping.coast.cliffs as f32 } else { 0.0 };
        if let Some(cliffs) = coast::SeaCliffs::new(job, &country, &plan_m, cliffs)? {
            landforms.push(Box::new(cliffs));
        }
        landforms.push(Box::new(sediment::Sediment { has_sea: has_shores }));
        if let Some(till) = waters.till {
            landforms.push(Box::new(moraine::Moraine { till }));
        }
        if let Some(sand) = waters.sand {
            landforms.push(Box::new(dunes::Dunes { sand, wind_from_deg: shaping.climate.wind_from_deg }));
        }
        landforms.push(Box::new(runnels::Runnels { strength: faint }));
        landforms.push(Box::new(boulders::Boulders { strength: faint }));
        landforms.push(Box::new(channels::Channels { strength: faint }));
        if let Some(in_pan) = waters.in_pan {
            landforms.push(Box::new(pans::Pans { floors: in_pan.map(job, f32::from)? }));
        }

        let seed = shaping.seed.named("detail");
        let mut root = Root::new(job, seed, [hill_m, fill_m], country, waters.in_water, Cut::Notches)?;
        root.rivers = RiverValleys::new(waters.rivers, &plan_m);
        Ok(Detail { pyramid: Pyramid::new(root), summit: Summit::of(&plan_m), plan_m, seed, landforms })
    }

    /// Makes the tiles under `windows`, which share one lattice, in parallel. `broad_margin_m` is how far beyond them
    /// [`Prepared::broad_m`] will be asked for.
    pub fn prepare(&self, job: &Job, windows: &[Window], broad_margin_m: f64) -> Result<Prepared<'_>> {
        let cell_m = windows.first().map_or(1.0, |window| window.cell_m);
        let level = self.level_for(cell_m);
        let summit = self.summit.window(cell_m).filter(|_| windows.iter().any(|&window| self.summit.reaches(window)));
        let sources: Vec<Window> = windows.iter().chain(&summit).map(|&window| self.source(level, window)).collect();
        let broad_level = self.level_for(cell_m.max(BROAD_CELL_M));
        let broad = windows.iter().map(|&window| self.broad_window(broad_level, window, broad_margin_m));
        let (tiles, broad_tiles) = if broad_level == level {
            let tiles = self.pyramid.tiles(job, level, broad.chain(sources).collect())?;
            (tiles.clone(), tiles)
        } else {
            // These come first, since they need more of the world's margin than the finer level asks of them.
            let broad_tiles = self.pyramid.tiles(job, broad_level, broad.collect())?;
            (self.pyramid.tiles(job, level, sources)?, broad_tiles)
        };
        let mut prepared = Prepared { detail: self, level, tiles, broad_tiles, lift_m: 0.0 };
        if let Some(window) = summit {
            prepared.lift_m = self.summit.shortfall_m(&prepared.unfitted(job, window, None).height_m);
        }
        Ok(prepared)
    }

    /// Keeps the tiles that were made lately, up to this many bytes.
    pub fn limit_cache(&self, bytes: usize) {
        self.pyramid.limit_cache(bytes);
    }

    /// The memory that it holds, not counting cached tiles.
    pub fn bytes(&self) -> usize {
        self.pyramid.root.bytes() + size_of_val(self.plan_m.values())
    }

    pub fn cached_bytes(&self) -> usize {
        self.pyramid.cached_bytes()
    }

    /// The coarsest level that is about as fine as a map with this cell.
    fn level_for(&self, cell_m: f64) -> u32 {
        let is_fine_enough = |level: &u32| {
            let own_m = self.pyramid.root.shape(*level).cell_m;
            own_m <= COARSEST_LEVEL_RATIO * cell_m || own_m < 2.0 * FINEST_CELL_M
        };
        (0..).find(is_fine_enough).unwrap_or_default()
    }

    /// The ground and the lines that a window needs of a level.
    fn source(&self, level: u32, window: Window) -> Window {
        let cell_m = self.pyramid.root.shape(level).cell_m;
        let reach_m = f64::from(channels::REACH_M).max(f64::from(channels::REACH_CELLS) * window.cell_m);
        source_window(window, cell_m).padded((reach_m / cell_m) as usize + RISES_REACH)
    }

    fn broad_window(&self, level: u32, window: Window, margin_m: f64) -> Window {
        let [low_m, high_m] = window.corners_m();
        Window::round(low_m - margin_m, high_m + margin_m, self.pyramid.root.shape(level).cell_m)
    }
}

impl Prepared<'_> {
    /// One of the windows that were prepared. `added_slope` is how far edits are going to tilt it. Reach:
    /// [`GROUND_REACH`].
    pub fn ground(&self, job: &Job, window: Window, added_slope: Option<&Patch>) -> Ground {
        let mut ground = self.unfitted(job, window, added_slope);
        dips::silt(job, &mut ground.height_m);
        self.detail.summit.fit(job, self.lift_m, &mut ground.height_m);
        ground
    }

    /// The ground round a window without its small forms, on a coarser lattice.
    pub fn broad_m(&self, job: &Job, window: Window, margin_m: f64) -> Patch {
        let level = self.broad_tiles.level();
        self.broad_tiles.gather(self.detail.broad_window(level, window, margin_m)).surface_m(job)
    }

    fn unfitted(&self, job: &Job, window: Window, added_slope: Option<&Patch>) -> Ground {
        let Detail { pyramid, plan_m, seed, landforms, .. } = self.detail;
        let tile = self.tiles.gather(self.detail.source(self.level, window));
        // A map that averages the plan is too coarse for any of its channels.
        let holds_lines = self.level > 0 || window.cell_m <= AVERAGED_RATIO * tile.window().cell_m;
        let reach_cells = (f64::from(channels::REACH_M) / window.cell_m) as usize;
        let mut lines = pyramid.root.rivers.near(window.padded(reach_cells));
        lines.extend(tile.lines.iter().filter(|_| holds_lines));
        let planned_m = Patch::of_grid(plan_m, source_window(window, plan_m.shape().cell_m).padded(FLANKS_REACH));
        let plan_steepness = flanks(job, &planned_m);
        let mut place = Place {
            job,
            window,
            world: plan_m.shape(),
            seed: *seed,
            country: &pyramid.root.country,
            local: pyramid.root.country.local(job, window),
            plan_m,
            fill_m: tile.fill_m.sampled(job, window, Curve::Exact),
            fill_slope: tile.fill_m.slopes(job).sampled(job, window, Curve::Smooth),
            steepness: tile.steepness.sampled(job, window, Curve::Smooth),
            rises: rises(job, &tile.surface_m(job), window),
            plan_rises: rises(job, &planned_m, window),
            plan_steepness: plan_steepness.sampled(job, window, Curve::Smooth),
            crests: crests(job, &planned_m, &plan_steepness).sampled(job, window, Curve::Smooth),
            clearance: channels::clearance(job, window, &lines),
            lines,
        };
        let mut ground = Ground::plain(tile.hill_m.sampled(job, window, Curve::Exact));
        if let Some(added_slope) = added_slope {
            steepen::steepen(added_slope, &mut place, &mut ground);
        }
        landforms.iter().for_each(|landform| landform.shape(&place, &mut ground));
        ground
    }
}

/// From 0 on an even hillside to 1 on a crest or a summit.
fn crests(job: &Job, surface_m: &Patch, steepness: &Patch) -> Patch {
    /// A crest stands this far above the ground round it, as a share of its flanks' fall over one cell.
    const STANDING: [f32; 2] = [0.15, 0.6];
    let cell_m = surface_m.window().cell_m as f32;
    let around_m = surface_m.blurred(job, 1).blurred_across(job, 2);
    Patch::from_fn(job, surface_m.window(), |i| {
        smoothstep(STANDING[0], STANDING[1], (surface_m[i] - around_m[i]) / (cell_m * steepness[i] + 1e-3))
    })
}

/// Of [`rises`], in the cells of its source.
const RISES_REACH: usize = 4;

/// The rise eastward and southward of a surface's hillsides, on a window.
fn rises(job: &Job, surface_m: &Patch, window: Window) -> [Patch; 2] {
    let eased_m = surface_m.blurred(job, 1).blurred_across(job, 2);
    eased_m.gradients(job).map(|rise| rise.sampled(job, window, Curve::Smooth))
}

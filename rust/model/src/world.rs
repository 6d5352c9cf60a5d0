use glam::DVec2;
use landforge_grid::noise::Seed;
use landforge_grid::{Error, Grid, HeightField, HeightScale, Job, Result, Window};
use xxhash_rust::xxh3::xxh3_64;

use crate::atlas::Atlas;
use crate::cover::{Layer, Mask};
use crate::layout::{Layout, MAX_COMPONENT_LAYERS, Placement};
use crate::records::{self, Digest, Record, digest_of_fields};
use crate::tectonics::Tectonics;
use crate::water::Water;
use crate::{Frame, Recipe, Warning};

/// Rivers, lakes, settlements, roads and peaks have a `uid`, by which games and levels know them. Within its kind it is
/// unique, and it is the same in every map of a world. It is below this, so that JSON and a `double` hold it exactly.
pub const UID_LIMIT: u64 = 1 << 53;

/// The `uid` of the thing of a kind that the plan has put at a place.
pub fn uid(kind: Seed, at_m: DVec2) -> u64 {
    kind.nth(at_m.x.to_bits()).nth(at_m.y.to_bits()).bits() % UID_LIMIT
}

/// A finished bake. Its full-size grids are all [closed](Grid::closed) and have the layout's size.
#[derive(Debug, Clone, PartialEq)]
pub struct World {
    /// With the legal size that was baked, and the generator that baked it.
    pub recipe: Recipe,
    pub layout: Layout,
    /// Where its north-west vertex lies in the whole world; zero for a whole map. Its own positions count from there.
    pub origin_m: [f64; 2],
    /// The height of the whole world's highest ground before any edit, if it is known.
    pub world_summit_m: Option<f64>,
    pub heights: HeightField,
    pub tectonics: Tectonics,
    pub water: Water,
    /// Coarser than the map: sample it by position.
    pub rain_mm_yr: Grid<f32>,
    /// Codes of [`crate::Biome`].
    pub biomes: Grid<u8>,
    pub layers: Vec<Layer>,
    pub masks: Vec<Mask>,
    pub atlas: Option<Atlas>,
    pub warnings: Vec<Warning>,
    /// Of all baked data.
    pub hash: u64,
}

impl World {
    /// Whether ground at or below 0 m is sea.
    pub fn has_sea(&self) -> bool {
        self.recipe.has_sea()
    }

    /// The atlas, for calls that cannot do without one.
    pub fn required_atlas(&self) -> Result<&Atlas> {
        let why = "this world has no atlas: its recipe sets atlas.enabled = false, or it was stored without one";
        self.atlas.as_ref().ok_or_else(|| Error::Invalid(why.into()))
    }

    /// Its warnings, as the designer reads them.
    pub fn warning_sentences(&self) -> Vec<String> {
        self.warnings.iter().map(Warning::to_string).collect()
    }

    /// Where it lies in its world.
    pub fn frame(&self) -> Frame {
        let closed = self.heights.codes.shape();
        let whole = Window::of(closed);
        let window = Window {
            first: whole.nearest(self.origin_m.into()),
            width: closed.width - usize::from(self.heights.wrap_x),
            ..whole
        };
        let is_whole = !self.recipe.is_window();
        let extent_m = if is_whole { closed.extent_m() } else { self.recipe.extent_m() };
        Frame { extent_m, wrap_x: self.recipe.wrap_x, window, is_whole }
    }

    /// Where the landscape actor goes.
    pub fn placement(&self) -> Placement {
        Placement::new(self.heights.codes.shape().cell_m, self.heights.scale)
    }

    /// The lowest and the highest ground.
    pub fn range_m(&self) -> (f64, f64) {
        let codes = self.heights.codes.values().iter();
        let (low, high) = codes.fold((u16::MAX, 0), |(low, high), &code| (low.min(code), high.max(code)));
        let HeightScale { middle_m, step_m } = self.heights.scale;
        let to_m = |code: u16| middle_m + (f64::from(code) - 32768.0) * step_m;
        (to_m(low), to_m(high))
    }

    /// Gives each thing its place in its list, from 1, as its `uid`. That serves a world which has only this one map.
    pub fn with_uids_from_ids(mut self) -> World {
        fn number<T>(things: &mut [T], uid: fn(&mut T) -> &mut u64) {
            things.iter_mut().zip(1..).for_each(|(thing, number)| *uid(thing) = number);
        }
        number(&mut self.water.rivers, |river| &mut river.uid);
        number(&mut self.water.lakes, |lake| &mut lake.uid);
        if let Some(atlas) = &mut self.atlas {
            number(&mut atlas.settlements, |settlement| &mut settlement.uid);
            number(&mut atlas.roads, |road| &mut road.uid);
            number(&mut atlas.peaks, |peak| &mut peak.uid);
        }
        self
    }

    /// Sets `hash`, and adds the warnings that follow from the finished data.
    pub fn sealed(mut self, job: &Job) -> Result<World> {
        self.hash = self.hash_of_data(job)?;
        self.warnings.extend(self.crowding_warning(job)?);
        Ok(self)
    }

    /// Puts first those of an earlier world's warnings that repainting does not undo.
    pub fn inheriting<'a>(mut self, warnings: impl IntoIterator<Item = &'a Warning>) -> World {
        let lasting = warnings.into_iter().filter(|warning| !warning.is_about_paint());
        self.warnings.splice(0..0, lasting.cloned());
        self
    }

    /// The recipe is left out, so that neither its spelling nor the paths of its files count.
    fn hash_of_data(&self, job: &Job) -> Result<u64> {
        let layers = self.layers.iter().map(|layer| hash_of_grid(job, &layer.weights));
        let masks = self
            .masks
            .iter()
            .map(|mask| hash_of_rows(job, mask.values.shape().height, &|y| xxh3_64(&mask.values.row(y))));
        let digest = digest_of_fields([
            ("map", records::Map::of(self).digest()),
            ("water", records::Water::of(&self.water).digest()),
            ("rain", records::Grid::of(&self.rain_mm_yr).digest()),
            ("plates", records::Tectonics::of(&self.tectonics).digest()),
            ("atlas", self.atlas.as_ref().map(records::Atlas::of).digest()),
            ("heights", hash_of_grid(job, &self.heights.codes)?),
            ("biomes", hash_of_grid(job, &self.biomes)?),
            ("layer", layers.collect::<Result<Vec<_>>>()?.digest()),
            ("mask", masks.collect::<Result<Vec<_>>>()?.digest()),
        ]);
        Ok(digest)
    }

    fn crowding_warning(&self, job: &Job) -> Result<Option<Warning>> {
        if self.layers.len() <= MAX_COMPONENT_LAYERS {
            return Ok(None);
        }
        let [columns, rows] = self.layout.components.map(|count| count as usize);
        let quads = self.layout.quads_per_component() as usize;
        let layers_in = |component: usize| {
            let left = component % columns * quads;
            let top = component / columns * quads;
            let painted = |layer: &&Layer| {
                (top..=top + quads).any(|y| layer.weights.row(y)[left..=left + quads].iter().any(|&weight| weight > 0))
            };
            Ok(self.layers.iter().filter(painted).count())
        };
        let counts: Vec<usize> = job.each(0..columns * rows, layers_in)?;
        let crowded = counts.iter().filter(|&&count| count > MAX_COMPONENT_LAYERS).count();
        let most_layers = counts.iter().copied().max().unwrap_or(0);
        Ok((crowded > 0).then_some(Warning::CrowdedComponents { crowded, components: counts.len(), most_layers }))
    }
}

/// Row by row, in parallel. Every supported platform is little-endian.
fn hash_of_grid<T: bytemuck::Pod + Send + Sync>(job: &Job, grid: &Grid<T>) -> Result<u64> {
    const _: () = assert!(cfg!(target_endian = "little"));
    hash_of_rows(job, grid.shape().height, &|y| xxh3_64(bytemuck::cast_slice(grid.row(y))))
}

fn hash_of_rows(job: &Job, count: usize, hash_of_row: &(dyn Fn(usize) -> u64 + Sync)) -> Result<u64> {
    const ROWS_PER_TASK: usize = 256;
    let rows: Vec<u64> = job.each_in_batches(ROWS_PER_TASK, 0..count, |y| Ok(hash_of_row(y)))?;
    Ok(xxh3_64(bytemuck::cast_slice(&rows)))
}

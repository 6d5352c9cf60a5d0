//! Which hollows are lakes, and where their shores run.

use glam::{DVec2, IVec2};
use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, Result, Shape};
use landforge_model::settings::WaterSettings;
use landforge_model::uid;
use landforge_model::water::Lake;

use super::clusters::{self, Cluster};
use super::drainage::neighbours;

/// Fewer vertices than this make no shape that reads as a lake.
const FEWEST_CELLS: f64 = 5.0;

/// The smallest lake is a hundredth of the world's width, within these limits.
const USUAL_WIDTHS_M: [f64; 2] = [60.0, 400.0];

/// Beyond this many the smallest are drained. A level could not hold an actor for each.
const MOST_LAKES: usize = 1000;

/// A hollow that is full to its spill point.
pub struct Basin {
    pub level_m: f32,
    pub cluster: Cluster,
    /// The dry vertices that touch it.
    pub rim: Vec<usize>,
    outline_m: Vec<DVec2>,
}

pub struct Lakes {
    basins: Vec<Basin>,
    /// A lake's id plus one, or 0.
    numbers: Grid<u16>,
}

pub fn smallest_area_m2(settings: &WaterSettings, shape: Shape) -> f64 {
    let extent_m = shape.extent_m();
    let width_m = if settings.smallest_lake_m > 0.0 {
        settings.smallest_lake_m
    } else {
        (extent_m.x / 100.0).clamp(USUAL_WIDTHS_M[0], USUAL_WIDTHS_M[1])
    };
    (std::f64::consts::FRAC_PI_4 * width_m * width_m).max(FEWEST_CELLS * shape.cell_m * shape.cell_m)
}

/// The hollows that are wide and deep enough, if `smallest_m2` is given. The largest come first.
pub fn find(job: &Job, height_m: &Grid<f32>, brim_m: &Grid<f32>, smallest_m2: Option<f64>) -> Result<Vec<Basin>> {
    let shape = height_m.shape();

    let basin = |cluster: Cluster| {
        let count = cluster.count() as f64;
        let level_m = brim_m[cluster.first()];
        let mean_depth_m = || cluster.cells().map(|cell| f64::from(level_m - height_m[cell])).sum::<f64>() / count;
        // A wide sheet of shallow water is a fault of the plain under it.
        let substantial = |least_m2: f64| {
            count * shape.cell_m * shape.cell_m >= least_m2 && mean_depth_m() >= 0.5 + 0.005 * least_m2.sqrt()
        };

        if !smallest_m2.is_some_and(substantial) {
            return None;
        }
        let outline_m = outline(height_m, &cluster, level_m)?;
        let around = cluster
            .cells()
            .take_while(|_| job.check().is_ok())
            .flat_map(|cell| neighbours(shape, cell))
            .map(|(cell, _)| cell);
        let mut rim: Vec<usize> = around.filter(|&cell| height_m[cell] >= level_m).collect();
        rim.sort_unstable();
        rim.dedup();
        Some(Basin { level_m, cluster, rim, outline_m })
    };
    let hollows = clusters::find(job, height_m, |cell, height| height < brim_m[cell])?;
    let mut basins: Vec<Basin> =
        job.each_in_batches(16, hollows, |hollow| Ok(basin(hollow)))?.into_iter().flatten().collect();
    basins.sort_by_cached_key(|basin| std::cmp::Reverse(basin.cluster.count()));
    basins.truncate(MOST_LAKES);
    job.check().map(|()| basins)
}

/// The outer waterline.
fn outline(height_m: &Grid<f32>, cluster: &Cluster, level_m: f32) -> Option<Vec<DVec2>> {
    let height = |at: IVec2| height_m.at(at.x as isize, at.y as isize);
    let crossing = |wet: IVec2, dry: IVec2| (level_m - height(wet)) / (height(dry) - height(wet));
    clusters::outline(height_m.shape(), cluster, |at| height(at) < level_m, crossing)
}

impl Lakes {
    pub fn new(basins: Vec<Basin>, shape: Shape) -> Result<Self> {
        let mut numbers = Grid::zeroed(shape)?;
        for (basin, number) in basins.iter().zip(1..=u16::MAX) {
            basin.cluster.cells().for_each(|cell| numbers[cell] = number);
        }
        Ok(Self { basins, numbers })
    }

    pub fn basins(&self) -> &[Basin] {
        &self.basins
    }

    /// The id of the lake over a vertex.
    #[inline]
    pub fn at(&self, cell: usize) -> Option<usize> {
        usize::from(self.numbers[cell]).checked_sub(1)
    }

    /// Whether a lake may lie within so many cells of a vertex. It is quick to say no.
    pub fn may_be_near(&self, x: usize, y: usize, cells: usize) -> bool {
        let shape = self.numbers.shape();
        let is_inner = x >= cells && y >= cells && x + cells < shape.width && y + cells < shape.height;
        let has_lake = |y: usize| self.numbers.row(y)[x - cells..=x + cells].iter().any(|&number| number > 0);
        !is_inner || (y - cells..y + cells + 1).any(has_lake)
    }

    /// Whether a point of a lake's shore is on the mainland, not on an island.
    pub fn on_outer_shore(&self, lake: usize, at_m: DVec2) -> bool {
        let shape = self.numbers.shape();
        self.basins[lake].outline_m.iter().any(|&shore| shape.between_m(at_m, shore).length() <= 1.5 * shape.cell_m)
    }

    pub fn cover(&self, job: &Job) -> Result<Grid<bool>> {
        self.numbers.map(job, |number| number > 0)
    }

    /// The lakes as a world holds them, and the number of the one over each vertex.
    pub fn finish(self, seed: Seed) -> (Vec<Lake>, Grid<u16>) {
        let lake = |(basin, id): (Basin, u32)| Lake {
            id,
            uid: uid(seed.named("lakes"), basin.outline_m[0]),
            level_m: basin.level_m,
            outline_m: basin.outline_m,
        };
        (self.basins.into_iter().zip(0..).map(lake).collect(), self.numbers)
    }
}

//! Which hollows are lakes, and where their shores run.

use glam::{DVec2, IVec2};
use landforge_grid::{Grid, Job, Result, Shape};
use landforge_model::settings::WaterSettings;
use landforge_model::water::{Guide, Lake, Water};

use super::drainage::neighbours;
use super::patches::{self, Patch};

/// Fewer vertices than this make no shape that reads as a lake.
const FEWEST_CELLS: f64 = 5.0;

/// Beyond this many the smallest are drained. A level could not hold an actor for each.
const MOST_LAKES: usize = 1000;

/// A hollow that is full to its spill point.
pub struct Basin {
    pub level_m: f32,
    pub patch: Patch,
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
    let width_m = if settings.smallest_lake_m > 0.0 { settings.smallest_lake_m } else { extent_m.x / 100.0 };
    (std::f64::consts::FRAC_PI_4 * width_m * width_m).max(FEWEST_CELLS * shape.cell_m * shape.cell_m)
}

/// The hollows that are wide and deep enough, if `smallest_m2` is given, and those that were drawn. Drawn ones come
/// first, then the largest.
pub fn find(
    job: &Job,
    height_m: &Grid<f32>,
    brim_m: &Grid<f32>,
    smallest_m2: Option<f64>,
    guide: &Guide,
) -> Result<Vec<Basin>> {
    let shape = height_m.shape();

    let is_drawn = |patch: &Patch| guide.lakes.iter().any(|&at_m| patch.contains(shape.nearest(at_m)));
    let basin = |patch: Patch| {
        let (count, level_m) = (patch.count() as f64, brim_m[patch.first()]);
        let mean_depth_m = || patch.cells().map(|cell| f64::from(level_m - height_m[cell])).sum::<f64>() / count;
        // A wide sheet of shallow water is a fault of the plain under it.
        let substantial = |least_m2: f64| {
            count * shape.cell_m * shape.cell_m >= least_m2 && mean_depth_m() >= 0.5 + 0.005 * least_m2.sqrt()
        };

        if !(is_drawn(&patch) || smallest_m2.is_some_and(substantial)) {
            return None;
        }
        let outline_m = outline(height_m, patch.first(), level_m)?;
        let around = patch
            .cells()
            .take_while(|_| job.check().is_ok())
            .flat_map(|cell| neighbours(shape, cell))
            .map(|(cell, _)| cell);
        let mut rim: Vec<usize> = around.filter(|&cell| height_m[cell] >= level_m).collect();
        rim.sort_unstable();
        rim.dedup();
        let is_clear = || !rim.iter().any(|cell| guide.avoided.binary_search(cell).is_ok());
        (is_drawn(&patch) || is_clear()).then_some(Basin { level_m, patch, rim, outline_m })
    };
    let hollows = patches::find(job, height_m, |cell, height| height < brim_m[cell])?;
    let mut basins: Vec<Basin> =
        job.each_in_batches(16, hollows, |hollow| Ok(basin(hollow)))?.into_iter().flatten().collect();
    basins.sort_by_cached_key(|basin| (!is_drawn(&basin.patch), std::cmp::Reverse(basin.patch.count())));
    basins.truncate(MOST_LAKES);
    job.check().map(|()| basins)
}

/// The outer waterline, by marching squares from the lake's northernmost vertex. A moat round the whole planet has none.
fn outline(height_m: &Grid<f32>, first: usize, level_m: f32) -> Option<Vec<DVec2>> {
    let shape = height_m.shape();
    let height = |at: IVec2| height_m.at(at.x as isize, at.y as isize);
    let (x, y) = shape.xy(first);
    let start = IVec2::new(x as i32, y as i32);
    let (mut wet, mut outward) = (start, IVec2::NEG_Y);
    let mut points = Vec::new();
    loop {
        // Never quite on a vertex, so that each vertex is clearly inside or outside.
        let part = ((level_m - height(wet)) / (height(wet + outward) - height(wet))).clamp(0.02, 0.98);
        points.push((wet.as_dvec2() + outward.as_dvec2() * f64::from(part)) * shape.cell_m);
        let along = outward.perp();
        if height(wet + outward + along) < level_m {
            (wet, outward) = (wet + outward + along, -along);
        } else if height(wet + along) < level_m {
            wet += along;
        } else {
            outward = along;
        }
        if outward == IVec2::NEG_Y && wet.y == start.y && shape.column(wet.x as isize) == x {
            return (wet == start).then_some(points);
        }
    }
}

impl Lakes {
    pub fn new(basins: Vec<Basin>, shape: Shape) -> Result<Self> {
        let mut numbers = Grid::zeroed(shape)?;
        for (basin, number) in basins.iter().zip(1..=u16::MAX) {
            basin.patch.cells().for_each(|cell| numbers[cell] = number);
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

    /// Whether a point of a lake's shore is on the mainland, not on an island.
    pub fn on_outer_shore(&self, lake: usize, at_m: DVec2) -> bool {
        let shape = self.numbers.shape();
        self.basins[lake].outline_m.iter().any(|&shore| shape.between_m(at_m, shore).length() <= 1.5 * shape.cell_m)
    }

    pub fn cover(&self, job: &Job) -> Result<Grid<bool>> {
        self.numbers.map(job, |number| number > 0)
    }

    /// The lakes as a world holds them, and their rims.
    pub fn finish(self) -> (Vec<Lake>, Vec<Vec<usize>>) {
        let lake = |(basin, id): (Basin, u32)| {
            (Lake { id, uid: 0, level_m: basin.level_m, outline_m: basin.outline_m }, basin.rim)
        };
        self.basins.into_iter().zip(0..).map(lake).unzip()
    }
}

/// Takes each lake's outline straight from bank to bank where a river's bed has replaced the shore. `height_m` has its
/// beds cut.
pub fn trim_shores(job: &Job, water: &mut Water, height_m: &Grid<f32>) -> Result<()> {
    let shape = height_m.shape();
    job.each(&mut water.lakes, |Lake { level_m, outline_m, .. }| {
        let has_land_near = |&shore_m: &DVec2| {
            let corner = (shore_m / shape.cell_m).floor().as_ivec2();
            (-1..=2)
                .any(|y| (-1..=2).any(|x| height_m.at((corner.x + x) as isize, (corner.y + y) as isize) >= *level_m))
        };
        let mut kept: Vec<bool> = outline_m.iter().map(has_land_near).collect();
        // A river at the tip of a narrow inlet must still touch the outline.
        for mouth in water.rivers.iter().flat_map(|river| river.ends_at_level(*level_m)) {
            let gap_m = |i: &usize| shape.between_m(outline_m[*i], mouth.at_m).length();
            let near =
                || (0..outline_m.len()).filter(|i| gap_m(i) < 1.8 * shape.cell_m + 0.9 * f64::from(mouth.width_m));
            if !near().any(|i| kept[i])
                && let Some(i) = near().min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))
            {
                kept[i] = true;
            }
        }
        if kept.iter().filter(|&&kept| kept).count() >= 4 {
            let mut kept = kept.into_iter();
            outline_m.retain(|_| kept.next() == Some(true));
        }
        Ok(())
    })
    .map(drop)
}

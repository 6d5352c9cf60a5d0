//! Keeping the ways down that the land had.
//!
//! Each vertex that moves stays no lower than the vertex it drained to, and no higher than any that drained to it. So
//! every way down that the land had is still a way down: an embankment dips at a gully, and a cutting keeps its fall.

use std::f32::consts::FRAC_1_SQRT_2;

use landforge_grid::{Grid, Job, NEIGHBOURS, Result, Shape, rising_order, try_filled};

use super::around;

/// Finds a vertex's place in a rising list of them, with two bits for each vertex of the map.
pub(super) struct Places {
    /// For each 32 vertices: which are listed, and the place of the first that is.
    words: Vec<(u32, u32)>,
}

impl Places {
    pub fn new(map: Shape, rising: impl Iterator<Item = usize>) -> Result<Self> {
        let mut words = try_filled(map.cells().div_ceil(32), (0u32, 0u32))?;
        for (place, vertex) in (0..).zip(rising) {
            let (listed, first) = words[vertex / 32];
            words[vertex / 32] = (listed | 1 << (vertex % 32), if listed == 0 { place } else { first });
        }
        Ok(Self { words })
    }

    #[inline]
    fn of(&self, vertex: usize) -> Option<u32> {
        let ((listed, first), bit) = (self.words[vertex / 32], 1 << (vertex % 32));
        (listed & bit != 0).then(|| first + (listed & (bit - 1)).count_ones())
    }
}

/// A vertex of the works, and how water passes it.
#[derive(Clone, Copy)]
pub(super) struct Plot {
    pub vertex: usize,
    old_m: f32,
    pub new_m: f32,
    /// The lowest ground outside the works that drains to it.
    ceiling_m: f32,
    below: Below,
}

/// From one vertex to another.
type Step = (isize, isize);

/// What a vertex drains to.
#[derive(Clone, Copy)]
enum Below {
    Nothing,
    Plot(u32),
    FinishedLand { height_m: f32 },
}

impl Plot {
    pub fn new(vertex: usize, wanted_m: f32, height_m: &Grid<f32>, places: &Places) -> Self {
        let (map, old_m) = (height_m.shape(), height_m[vertex]);
        let (x, y) = map.xy(vertex);
        let near_m = around::<5, _>(height_m, x, y);
        let height_at = |(dx, dy): Step| near_m[(2 + dy) as usize][(2 + dx) as usize];
        let place_at = |step: Step| places.of(map.offset(x, y, step)?);
        let is_inside = |&step: &Step| map.offset(x, y, step).is_some();
        // Beyond the edge the edge is repeated, further off, so it is never the steepest way down.
        let receiver = |from: Step| {
            let mut steepest = (from, 0.0);
            for (dx, dy) in NEIGHBOURS {
                let to = (from.0 + dx, from.1 + dy);
                let fall = (height_at(from) - height_at(to)) * if dx * dy == 0 { 1.0 } else { FRAC_1_SQRT_2 };
                steepest = if fall > steepest.1 { (to, fall) } else { steepest };
            }
            steepest.0
        };

        let mut ceiling_m = f32::MAX;
        for other in NEIGHBOURS.into_iter().filter(is_inside) {
            // Level ground drains by whichever side is open, so no side of it may rise.
            let is_level = || height_at(other) == old_m && receiver(other) == other;
            let feeds = || place_at(other).is_none() && receiver(other) == (0, 0);
            if (old_m..ceiling_m).contains(&height_at(other)) && (is_level() || feeds()) {
                ceiling_m = height_at(other);
            }
        }
        let below = match receiver((0, 0)) {
            (0, 0) => Below::Nothing,
            step => place_at(step).map_or(Below::FinishedLand { height_m: height_at(step) }, Below::Plot),
        };
        let new_m = if matches!(below, Below::Nothing) { old_m } else { wanted_m };
        // A bank that must stay as it is may not be lifted by the ground that it drains to.
        Self { vertex, old_m, new_m, ceiling_m: if new_m == old_m { old_m } else { ceiling_m }, below }
    }
}

/// Moves each new height as little as the old drainage needs.
pub(super) fn keep_drainage(job: &Job, plots: &mut [Plot]) -> Result<()> {
    let lowest_first = rising_order(plots.iter().map(|plot| plot.old_m));
    for &place in lowest_first.iter().rev() {
        job.check()?;
        if let Plot { below: Below::Plot(below), ceiling_m, .. } = plots[place] {
            plots[below as usize].ceiling_m = plots[below as usize].ceiling_m.min(ceiling_m);
        }
    }
    for place in lowest_first {
        job.check()?;
        let Plot { old_m, new_m, ceiling_m, below, .. } = plots[place];
        plots[place].new_m = new_m.min(ceiling_m).max(match below {
            Below::Nothing => old_m,
            Below::Plot(below) => plots[below as usize].new_m,
            Below::FinishedLand { height_m } => height_m,
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_are_those_of_a_search() {
        let map = Shape { width: 19, height: 11, cell_m: 1.0, wrap_x: false };
        let rising = [0, 1, 31, 32, 40, 63, 160, 191, 208];
        let places = Places::new(map, rising.into_iter()).unwrap();
        assert!(
            (0..map.cells()).all(|vertex| places.of(vertex) == rising.binary_search(&vertex).ok().map(|n| n as u32))
        );
    }
}

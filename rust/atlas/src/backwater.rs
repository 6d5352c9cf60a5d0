//! Silt behind embankments. A road crosses a ravine without a dip, and the ravine above it fills to the road's level.

use landforge_grid::math::smoothstep;
use landforge_grid::sampling::Curve;
use landforge_grid::{Job, NEIGHBOURS, Patch};

/// Silt lies up to this many of the broad ground's cells above a road, and thins out over the last few.
const LONGEST_CELLS: usize = 48;
const THINNING_CELLS: f32 = 8.0;
/// In those cells, with the blur and the sampling.
pub(crate) const REACH: usize = LONGEST_CELLS + 7;
/// Rise over run, up the silt.
const SILT_SLOPE: f32 = 0.002;
/// On gentler ground, water finds its way round an embankment.
const LEAST_SLOPE: f32 = 0.012;
/// A ravine's bed may lie this far under the blurred ground: so many metres, and this share of a cell.
const BED_DEPTH: [f32; 2] = [3.0, 0.6];

/// Stands for the level of a vertex that no road dams.
pub(crate) const UNDAMMED_M: f32 = f32::MIN;

/// The silt on the lattice of the broad ground.
pub(crate) struct Backwater {
    levels_m: Patch,
    /// How fully it lies at each vertex, from 0 to 1. The road itself has none.
    shares: Patch,
}

impl Backwater {
    /// `crests_m` has the roads' heights along them. A vertex is dammed if every way down from it meets a road, at the
    /// level of the lowest.
    pub fn behind(job: &Job, broad_m: &Patch, crests_m: Patch) -> Backwater {
        let window = broad_m.window();
        let cell_m = window.cell_m as f32;
        let ground_m = broad_m.blurred(job, 2);
        let offsets = NEIGHBOURS.map(|(x, y)| x + y * window.width as isize);
        let around = |index: usize| offsets.map(|offset| index.wrapping_add_signed(offset));
        let inner = 2 * window.width + 2..window.cells() - 2 * window.width - 2;
        let is_pit = |index: usize| around(index).into_iter().all(|other| ground_m[other] >= ground_m[index]);
        let level_m = |index: usize, levels_m: &Patch| {
            let own_m = ground_m[index];
            let is_dammed = |&other: &usize| levels_m[other] != UNDAMMED_M;
            // A pit in a ravine's floor is no way out, and has none but over its rim.
            let is_way = |other: &usize| ground_m[*other] < own_m && (is_dammed(other) || !is_pit(*other));
            let ways = around(index).into_iter().filter(is_way).map(|other| levels_m[other]);
            let rim = around(index).into_iter().filter(is_dammed).map(|other| levels_m[other]);
            let spill_m = ways.reduce(f32::min).or_else(|| rim.reduce(f32::min))?;
            let is_sloping =
                around(index).into_iter().any(|other| (own_m - ground_m[other]).abs() > LEAST_SLOPE * cell_m);
            let is_dammed = is_sloping && own_m > 0.0 && spill_m > own_m - BED_DEPTH[0] - BED_DEPTH[1] * cell_m;
            is_dammed.then_some(spill_m + SILT_SLOPE * cell_m)
        };

        let mut front: Vec<usize> = inner.clone().filter(|&index| crests_m[index] != UNDAMMED_M).collect();
        let mut backwater = Backwater { levels_m: crests_m, shares: Patch::filled(window, 0.0) };
        for step in 0..LONGEST_CELLS {
            let mut next: Vec<usize> = front.iter().flat_map(|&index| around(index)).collect();
            next.retain(|index| inner.contains(index) && backwater.levels_m[*index] == UNDAMMED_M);
            next.sort_unstable();
            next.dedup();
            // All of a step's levels come from the last step's, so that none depends on where the window ends.
            let dammed = |index: usize| Some((index, level_m(index, &backwater.levels_m)?));
            let found: Vec<(usize, f32)> = next.into_iter().filter_map(dammed).collect();
            for &(index, level_m) in &found {
                backwater.levels_m[index] = level_m;
                backwater.shares[index] = smoothstep(0.0, THINNING_CELLS, (LONGEST_CELLS - step) as f32);
            }
            front = found.into_iter().map(|(index, _)| index).collect();
        }
        backwater
    }

    /// Raises the ground to the silt, but for the share of it that is `spared`. Returns the silt's depth.
    pub fn settle(self, job: &Job, spared: &Patch, height_m: &mut Patch) -> Patch {
        /// A vertex has all of its silt where this share of the broad ones round it has.
        const FULL_SHARE: f32 = 0.3;
        let window = height_m.window();
        let Backwater { mut levels_m, shares } = self;
        levels_m.update(job, |i, level| level * shares[i]);
        let weighted_m = levels_m.sampled(job, window, Curve::Smooth);
        let shares = shares.sampled(job, window, Curve::Smooth);
        let depths_m = Patch::from_fn(
            job,
            window,
            #[inline(always)]
            |i| {
                let depth_m = (weighted_m[i] / shares[i].max(1e-6) - height_m[i]).max(0.0);
                depth_m * smoothstep(0.01, FULL_SHARE, shares[i]) * (1.0 - spared[i])
            },
        );
        height_m.update(job, |i, height| height + depths_m[i]);
        depths_m
    }
}

#[cfg(test)]
mod tests {
    use glam::IVec2;
    use landforge_grid::Window;

    use super::*;

    const BROAD: Window = Window { first: IVec2::splat(-50), width: 101, height: 101, cell_m: 10.0 };

    /// A valley that falls south by `fall`, with sides three times as steep, after a road has crossed it 8 m above its floor.
    fn silt_m(fall: f32) -> Patch {
        let job = Job::default();
        let valley_m = Patch::from_vertices(&job, BROAD, |_, at| {
            100.0 + 30.0 * fall * at.x.abs() as f32 - 10.0 * fall * at.y as f32
        });
        let crests_m = Patch::from_vertices(&job, BROAD, |_, at| if at.y == 0 { 108.0 } else { UNDAMMED_M });
        let mut height_m = valley_m.cropped(Window::between(IVec2::splat(-20), IVec2::splat(21), BROAD.cell_m));
        let spared = Patch::filled(height_m.window(), 0.0);
        Backwater::behind(&job, &valley_m, crests_m).settle(&job, &spared, &mut height_m)
    }

    #[test]
    fn a_valley_fills_to_the_roads_level_above_it_and_stays_below_it() {
        let depths_m = silt_m(0.1);
        let on_floor = |y: i32| depths_m[depths_m.window().index(IVec2::new(0, y))];
        for cells in 2..=7 {
            let wedge_m = 8.0 - cells as f32 * 10.0 * (0.1 - SILT_SLOPE);
            assert!((on_floor(-cells) - wedge_m).abs() < 0.25, "{cells}: {}", on_floor(-cells));
        }
        assert!((1..=20).chain(-20..=-10).all(|y| on_floor(y) == 0.0));
    }

    #[test]
    fn a_flood_plain_is_not_buried() {
        let depths_m = silt_m(0.003);
        assert_eq!(depths_m[depths_m.window().index(IVec2::new(0, -6))], 0.0);
    }
}

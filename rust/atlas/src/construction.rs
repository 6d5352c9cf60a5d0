//! Lays the works on a window of the ground.

use landforge_grid::{Job, LineIndex, Patch, Result, Section, Shape, Stroke, Window};
use landforge_model::atlas::Atlas;
use landforge_model::settings::AtlasSettings;

use crate::backwater::Backwater;
use crate::cover::{FinishedLand, LandUse, Painter};
use crate::earthworks;
use crate::earthworks::Built;
use crate::limits::{Limits, silt_reach_m};
use crate::works::{TOWN_REACH, Works};

impl Works {
    pub(crate) fn new(
        job: &Job,
        settings: &AtlasSettings,
        atlas: Atlas,
        road_heights_m: Vec<Vec<f32>>,
        plan: Shape,
    ) -> Result<Works> {
        let limits = Limits::new(settings, &atlas.roads);
        let roads =
            atlas.roads.iter().map(|road| road.points_m.iter().map(|&at_m| (at_m, limits.reach_m(road))).collect());
        let towns = atlas.settlements.iter().map(|town| vec![(town.at_m, (TOWN_REACH * town.radius_m) as f32); 2]);
        let roads = LineIndex::new(plan, roads);
        let towns = LineIndex::new(plan, towns);
        Ok(Works { plan, roads, road_heights_m, limits, towns, painter: Painter::new(job, &atlas.cover)?, atlas })
    }

    /// How far beyond a window levelling reads the broad ground.
    pub fn margin_m(&self, cell_m: f64) -> f64 {
        if self.levels(cell_m) { self.limits.margin_m(cell_m) } else { 0.0 }
    }

    /// On a coarse map a road is far narrower than a cell, and levelling for it would only blunt the land.
    pub fn levels(&self, cell_m: f64) -> bool {
        self.atlas.levelled && cell_m < earthworks::COARSEST_CELL_M
    }

    /// Smooths the ground under towns. `broad_m` gives the ground without its small forms, as far round the window as
    /// [`Self::margin_m`]. Returns how far each vertex was rebuilt, from 0 to 1.
    pub fn level_towns(&self, job: &Job, broad_m: impl FnOnce() -> Patch, height_m: &mut Patch) -> Option<Patch> {
        let towns = self.towns.near(height_m.window());
        (!towns.is_empty()).then(|| earthworks::level_towns(self, &towns, &broad_m().blurred(job, 2), height_m))
    }

    /// Gives each town one dry, gentle cell to stand on, even on a map that is too coarse to level it. Reach: two cells.
    pub fn seat_towns(&self, height_m: &mut Patch) {
        const STEEPEST_RISE: f32 = 0.25;
        const LEAST_HEIGHT_M: f32 = 0.3;
        /// Files round a place, so a town on a cell's edge may be read as standing in either cell.
        const ROUNDING_M: f64 = 0.01;
        let window = height_m.window();
        if !self.atlas.levelled {
            return;
        }
        let before_m = height_m.clone();
        for Section { line, shift_m, .. } in self.towns.near(window) {
            let at_m = self.atlas.settlements[line].at_m + shift_m;
            let cell = Window::round(at_m - ROUNDING_M, at_m + ROUNDING_M, window.cell_m).overlap(&window);
            let corners = || (0..cell.cells()).map(|corner| window.index(cell.vertex(corner)));
            let lowest_m = corners().map(|index| before_m[index]).fold(f32::MAX, f32::min).max(0.0);
            corners().for_each(|index| {
                height_m[index] = height_m[index].min(lowest_m + STEEPEST_RISE * window.cell_m as f32)
            });
            if window.contains(window.nearest(at_m)) {
                let index = window.index(window.nearest(at_m));
                height_m[index] = height_m[index].max(LEAST_HEIGHT_M);
            }
        }
    }

    /// On a map that is coarser than the plan, a lake's shore strays by a cell or two. This keeps it off the middle of each
    /// town. `lakes_m` gives the level of any lake that is near a vertex. Reach: 0.
    pub fn keep_towns_dry(&self, lakes_m: impl FnOnce() -> Patch, height_m: &mut Patch) {
        /// A town's vertex stands this share of a cell above the water, and those round it are no deeper than the second.
        const SHORE_RISES: [f32; 2] = [0.012, 0.002];
        let window = height_m.window();
        let towns = self.towns.near(window.padded(2));
        if towns.is_empty() || window.cell_m <= self.plan.cell_m {
            return;
        }
        let lakes_m = lakes_m();
        let [above_m, below_m] = SHORE_RISES.map(|rise| rise * window.cell_m as f32);
        for Section { line, shift_m, .. } in towns {
            let middle = window.nearest(self.atlas.settlements[line].at_m + shift_m);
            let around = Window::between(middle - 1, middle + 2, window.cell_m).overlap(&window);
            for vertex in (0..around.cells()).map(|index| around.vertex(index)) {
                let index = window.index(vertex);
                let lake_m = lakes_m[index];
                if height_m[index] < lake_m + above_m {
                    height_m[index] = height_m[index].max(lake_m + if vertex == middle { above_m } else { -below_m });
                }
            }
        }
    }

    /// Cuts and fills for the roads, and silts up what they dam, before river beds are cut. `riverside` keeps silt off.
    pub fn build_roads(
        &self,
        job: &Job,
        broad_m: impl FnOnce() -> Patch,
        riverside: &Patch,
        height_m: &mut Patch,
    ) -> Option<Built> {
        /// Silt this deep hides the rock and the stones under it.
        const HIDING_SILT_M: f32 = 0.5;
        let window = height_m.window();
        let damming = self.roads.near(window.padded((silt_reach_m(window.cell_m) / window.cell_m) as usize));
        if damming.is_empty() {
            return None;
        }
        let broad_m = broad_m();
        let crests_m = earthworks::crests_m(self, &damming, &broad_m, earthworks::resolved(window.cell_m));
        let silt_m = Backwater::behind(job, &broad_m, crests_m).settle(job, riverside, height_m);
        let mut built = earthworks::build_roads(job, self, &self.roads.near(window.padded(2)), &broad_m, height_m);
        built.rebuilt.update(job, |i, rebuilt| rebuilt.max((silt_m[i] / HIDING_SILT_M).min(1.0)));
        Some(built)
    }

    /// Lowers each distance to that of the nearest road's edge, if one is within `reach_m`.
    pub fn near_roads(&self, reach_m: f32, distances_m: &mut Patch) {
        let window = distances_m.window();
        for Section { line, pieces, shift_m } in
            self.roads.near(window.padded((f64::from(reach_m) / window.cell_m) as usize + 1))
        {
            let road = &self.atlas.roads[line];
            let half_width_m = 0.5 * road.width_m as f32;
            for piece in pieces {
                let ends_m = [piece, piece + 1].map(|point| road.points_m[point] + shift_m);
                let Some(stroke) = Stroke::new(window, ends_m, half_width_m + reach_m) else { continue };
                for span in stroke.spans() {
                    for (x, nearest_m) in distances_m[span.indices.clone()].iter_mut().enumerate() {
                        *nearest_m = nearest_m.min(span.at(x).distance_m - half_width_m);
                    }
                }
            }
        }
    }

    /// Fields, woods, towns and roads on the final ground, for the paint layers and masks.
    pub fn land_use(&self, job: &Job, ground: &FinishedLand) -> LandUse {
        self.painter.paint(job, self, ground)
    }
}

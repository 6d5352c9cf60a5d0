//! What people have built and farmed, ready to be laid on any window of the ground.

use landforge_grid::{Job, LineIndex, Patch, Result, Shape, Window};
use landforge_model::atlas::Atlas;

use crate::cover::{FinishedLand, LandUse, Painter};
use crate::earthworks;

#[derive(Debug)]
pub struct Works {
    pub atlas: Atlas,
    pub(crate) plan: Shape,
    pub(crate) roads: LineIndex,
    /// Each settlement is a line of no length.
    pub(crate) towns: LineIndex,
    painter: Painter,
}

/// No town's houses or levelling reach further than this many of its radii.
pub(crate) const TOWN_REACH: f64 = 1.7;

impl Works {
    pub fn new(job: &Job, atlas: Atlas, plan: Shape) -> Result<Works> {
        let roads = atlas
            .roads
            .iter()
            .map(|road| road.points_m.iter().map(|&at_m| (at_m, earthworks::reach_m(road))).collect());
        let towns = atlas.settlements.iter().map(|town| vec![(town.at_m, (TOWN_REACH * town.radius_m) as f32); 2]);
        let (roads, towns) = (LineIndex::new(plan, roads), LineIndex::new(plan, towns));
        Ok(Works { plan, roads, towns, painter: Painter::new(job, &atlas.cover)?, atlas })
    }

    /// How far beyond a window [`Self::level`] reads the broad ground.
    pub fn margin_m(&self, cell_m: f64) -> f64 {
        if self.levels(cell_m) { earthworks::margin_m(self, cell_m) } else { 0.0 }
    }

    /// On a coarse map a road is far narrower than a cell, and levelling for it would only blunt the land.
    pub fn levels(&self, cell_m: f64) -> bool {
        self.atlas.levelled && cell_m < earthworks::COARSEST_CELL_M
    }

    /// Levels towns and roads into the heights, before river beds are cut. `broad_m` gives the ground without its small
    /// forms, as far round the window as [`Self::margin_m`]. Returns how far each vertex was rebuilt, from 0 to 1.
    pub fn level(&self, job: &Job, broad_m: impl FnOnce() -> Patch, height_m: &mut Patch) -> Option<Patch> {
        let window: Window = height_m.window();
        let is_near = |index: &LineIndex| !index.near(window.padded(2)).is_empty();
        (is_near(&self.roads) || is_near(&self.towns)).then(|| earthworks::level(job, self, &broad_m(), height_m))
    }

    /// Fields, woods, towns and roads on the final ground, for the paint layers and masks.
    pub fn land_use(&self, job: &Job, ground: &FinishedLand) -> LandUse {
        self.painter.paint(job, self, ground)
    }
}

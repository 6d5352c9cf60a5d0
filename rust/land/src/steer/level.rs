//! Drawn lakes.

use glam::DVec2;
use landforge_grid::math::{bell, lerp, smoothstep};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::surface::exceeded_by;
use landforge_grid::{Grid, Job, Result, Shape};
use landforge_model::settings::DrawnLake;

use super::figure::Figure;
use super::sides::Sides;
use crate::tectonics::Crust;

const SIDE_SLOPE: f32 = 0.35;
/// A lake keeps this many cells of the base grid from the edge of the world.
const EDGE_CELLS: f64 = 3.0;

/// Stills the uplift under a figure, so that the land there is nearly level already, and keeps it out of the sea.
pub(super) fn shape_crust(job: &Job, figure: &Figure, crust: &mut Crust) -> Result<()> {
    let margin_m = (0.5 * figure.girth_m()).max(4.0 * crust.uplift.shape().cell_m);
    let within = |distance_m: f32, margins: f32| bell(distance_m.max(0.0) / (margins * margin_m as f32));
    figure.update(job, &mut crust.uplift, 3.0 * margin_m, |uplift, near| {
        uplift * (1.0 - 0.9 * within(near.distance_m, 1.0))
    })?;
    figure.update(job, &mut crust.buoyancy, 8.0 * margin_m, |buoyancy, near| {
        buoyancy + 1.5 * within(near.distance_m, 2.5)
    })
}

/// The vertices from `from_m` to `to_m` outside a figure; at least the one nearest to its first point.
fn band(job: &Job, figure: &Figure, shape: Shape, from_m: f32, to_m: f32) -> Result<Vec<usize>> {
    let mut within = Grid::zeroed(shape)?;
    figure.update(job, &mut within, (to_m + shape.cell_m as f32).into(), |_, near| {
        (from_m..=to_m).contains(&near.distance_m)
    })?;
    let cells: Vec<usize> = (0..shape.cells()).filter(|&index| within[index]).collect();
    Ok(if cells.is_empty() { vec![shape.nearest(figure.points_m[0])] } else { cells })
}

/// How far the ground may stand above or below a level that it is `distance_m` from.
fn leeway_m(distance_m: f32, sides: &Sides) -> f32 {
    let (distance_m, toe_m) = (distance_m.max(0.0), sides.toe_m);
    sides.rise_m(distance_m * (distance_m + 0.1 * toe_m) / (distance_m + toe_m), SIDE_SLOPE, 0.6)
}

pub(super) struct Lake {
    pub outline: Figure,
    /// Once it is settled.
    pub level_m: f32,
    depth_m: f32,
    girth_m: f32,
    /// Moves the shore in and out of the outline.
    bays: Noise,
    base: Shape,
}

impl Lake {
    pub fn new(shape: &DrawnLake, seed: Seed, map: Shape) -> Self {
        let outline = Figure::area(&shape.points_m, shape.radius_m);
        let girth_m = outline.girth_m();
        let bays = Noise::new(seed, map, 0.45 * girth_m, 4, 0.5);
        Self {
            outline,
            level_m: shape.level_m as f32,
            depth_m: shape.depth_m as f32,
            girth_m: girth_m as f32,
            bays,
            base: map,
        }
    }

    /// Gives a lake with no level of its own that of its lower shores, or of `stream_m` if that is lower. Returns the
    /// lowest vertex round it.
    pub fn settle(&mut self, job: &Job, surface_m: &Grid<f32>, stream_m: f32) -> Result<usize> {
        let cell_m = surface_m.shape().cell_m as f32;
        let clear_m = self.sway_m();
        let shore = band(job, &self.outline, surface_m.shape(), clear_m, clear_m + 1.5 * cell_m)?;
        if self.level_m == 0.0 {
            let heights_m: Vec<f32> = shore.iter().map(|&index| surface_m[index]).collect();
            self.level_m = exceeded_by(&heights_m, 0.85).min(stream_m).max(3.0);
        }
        Ok(shore.into_iter().min_by(|&a, &b| surface_m[a].total_cmp(&surface_m[b])).unwrap_or(0))
    }

    /// The lowest vertex of its bed.
    pub fn deepest_m(&self, job: &Job, ground_m: &Grid<f32>) -> Result<DVec2> {
        let shape = ground_m.shape();
        let bed = band(job, &self.outline, shape, f32::NEG_INFINITY, 0.0)?;
        let (x, y) = shape.xy(bed.into_iter().min_by(|&a, &b| ground_m[a].total_cmp(&ground_m[b])).unwrap_or(0));
        Ok(shape.position_m(x, y))
    }

    /// The furthest that the shore lies from the outline.
    fn sway_m(&self) -> f32 {
        0.15 * self.girth_m
    }

    fn to_shore_m(&self, distance_m: f32, at_m: DVec2) -> f32 {
        // Water would run out over the world's edge, so the shore stays inside it.
        let inside_m = at_m.min(self.base.extent_m() - at_m);
        let inside_m = if self.base.wrap_x { inside_m.y } else { inside_m.min_element() };
        let from_edge_m = (EDGE_CELLS * self.base.cell_m - inside_m) as f32;
        distance_m.max(from_edge_m)
            + self.sway_m().min(inside_m.max(0.0) as f32 / 3.0) * (self.bays.at(at_m) / 2.5).clamp(-1.0, 1.0)
    }

    /// Writes the lake's level on the vertices that it covers.
    pub fn mark(&self, job: &Job, levels_m: &mut Grid<f32>) -> Result<()> {
        self.outline.update(job, levels_m, (2.0 * self.sway_m()).into(), |other, near| {
            if self.to_shore_m(near.distance_m, near.at_m) < 0.0 { self.level_m } else { other }
        })
    }

    /// Digs the bed, and cuts and fills round it as far as `reach_m`, so that the rim is all just above the water.
    pub fn dig(&self, job: &Job, reach_m: f32, sides: &Sides, ground_m: &mut Grid<f32>) -> Result<()> {
        let rim_m = sides.toe_m.max(2.0 * ground_m.shape().cell_m as f32);
        // A bed below 0 would be sea.
        let depth_m = self.depth_m.min(0.9 * self.level_m);
        let shelf_m = 0.6 * self.girth_m;
        self.outline.update(job, ground_m, (reach_m.max(shelf_m) + self.sway_m()).into(), |ground, near| {
            let distance_m = self.to_shore_m(near.distance_m, near.at_m);
            if distance_m < 0.0 {
                let shallowness = (1.0 + distance_m / shelf_m).max(0.0);
                return self.level_m - depth_m * (1.0 - shallowness * shallowness);
            }
            let swayed_m = sides.swayed_m(distance_m, near.at_m);
            let least_m =
                self.level_m + 0.03 * distance_m.min(rim_m) - 1.2 * leeway_m(swayed_m.min(distance_m) - rim_m, sides);
            let graded = ground.min(self.level_m + leeway_m(swayed_m, sides)).max(least_m);
            lerp(ground, graded, smoothstep(reach_m, 0.5 * reach_m, distance_m))
        })
    }
}

//! Ground that is meant not to drain.

use glam::IVec2;
use landforge_grid::{Grid, Job, Result};
use landforge_model::water::Basin;

use crate::clusters::{self, Cluster};

/// The outlines of the ground where `share` is over `least`.
pub fn basins(job: &Job, share: &Grid<f32>, least: f32) -> Result<Vec<Basin>> {
    let shape = share.shape();
    let value = |at: IVec2| shape.offset(0, 0, (at.x as isize, at.y as isize)).map_or(least, |cell| share[cell]);
    let basin = |cluster: &Cluster| {
        let crossing = |inside: IVec2, outside: IVec2| (value(inside) - least) / (value(inside) - value(outside));
        Some(Basin { outline_m: clusters::outline(shape, cluster, |at| value(at) > least, crossing)? })
    };
    Ok(clusters::find(job, share, |_, share| share > least)?.iter().filter_map(basin).collect())
}

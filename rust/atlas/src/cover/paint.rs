//! Land use at every vertex of a window.

use landforge_grid::math::{lerp, smoothstep, to_byte};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::sampling::Curve;
use landforge_grid::{Grid, Job, Patch, Result};
use landforge_model::atlas::Cover;

use super::farms::Farms;
use super::painter::Painter;
use super::{built, evened, holds_trees};
use crate::works::Works;

/// The edges of woods wander in lobes of this width.
const EDGE_M: f64 = 90.0;
/// Trees thin out between these mean temperatures, in °C.
const TREE_LINE_C: [f32; 2] = [1.5, 4.5];

/// The finished ground, on which land use is painted.
pub struct FinishedLand<'a> {
    /// Its tangent.
    pub slope: &'a Patch,
    /// From -1 in gullies to 1 on crests.
    pub convexity: &'a Patch,
    pub celsius: &'a Patch,
    /// The share of each cell that water covers.
    pub water: &'a Patch,
    /// The share that rock, stones and sand do, on which nothing grows.
    pub barren: &'a Patch,
    /// The share that the site of a settlement does, if the world has any.
    pub settled: Option<&'a Patch>,
}

/// What people have made of the land, each from 0 to 255.
#[derive(Debug)]
pub struct LandUse {
    pub field: Patch<u8>,
    pub wood: Patch<u8>,
    pub town: Patch<u8>,
    pub road: Patch<u8>,
}

impl Painter {
    pub fn new(job: &Job, cover: &Cover) -> Result<Painter> {
        let shares = |bytes: &Grid<u8>| bytes.map(job, |byte| f32::from(byte) / 255.0);
        Ok(Painter {
            ploughed: shares(&cover.ploughed)?,
            wildwood: shares(&cover.wildwood)?,
            seed: Seed::new(cover.seed),
        })
    }

    pub fn paint(&self, job: &Job, works: &Works, ground: &FinishedLand) -> LandUse {
        let FinishedLand { slope, convexity, celsius, water, barren, settled } = *ground;
        let window = slope.window();
        let edges = Noise::new(self.seed.named("edges"), works.plan, EDGE_M.max(window.cell_m * 1.5), 5, 0.6);
        let mut ragged = edges.resolved_at(1.5 * window.cell_m).over(job, window);
        ragged.update(job, |_, noise| evened(noise));

        let mut woods = Patch::sampled_from(job, &self.wildwood, window, Curve::Smooth);
        woods.update(
            job,
            #[inline(always)]
            |i, share| {
                // On hills the edge of a wood follows the ground: up the gullies, and back from the crests.
                let exposure = lerp(ragged[i], 0.5 + 0.5 * convexity[i], 0.45 * smoothstep(0.04, 0.3, slope[i]));
                let share = share * smoothstep(TREE_LINE_C[0], TREE_LINE_C[1], celsius[i]);
                smoothstep(-0.06, 0.06, 1.12 * share - 0.06 - exposure) * holds_trees(0.9 * slope[i])
            },
        );
        let level = Patch::from_fn(job, window, |i| {
            smoothstep(0.3, 0.24, slope[i] + 0.06 * (ragged[i] - 0.5)) * f32::from(water[i] < 1.0)
        });
        let farms = Farms {
            job,
            world: works.plan,
            seed: self.seed.named("parcels"),
            ploughed: &self.ploughed,
            level: &level,
            ragged: &ragged,
        };
        let fields = farms.clear(&mut woods);

        let roads = built::roads(works, window);
        let mut towns = built::towns(job, works, self.seed.named("towns"), slope);
        towns.update(job, |i, town| town.max(settled.map_or(0.0, |settled| settled[i])).min(1.0 - water[i]));
        let free = Patch::from_fn(job, window, |i| 1.0 - towns[i].max(roads[i]).max(water[i]).max(barren[i]));
        let growing = |shares: &Patch| Patch::from_fn(job, window, |i| to_byte(shares[i] * free[i]));
        let bytes = |shares: &Patch| Patch::from_fn(job, window, |i| to_byte(shares[i]));
        LandUse { field: growing(&fields), wood: growing(&woods), town: bytes(&towns), road: bytes(&roads) }
    }
}

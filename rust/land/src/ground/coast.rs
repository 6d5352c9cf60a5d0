//! Sea cliffs: waves plane a steep, hard shore down to a platform, and leave its toughest blocks as stacks.

use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::resample::blur;
use landforge_grid::{Grid, Job, Result};

use super::joints::Joints;
use super::place::{Ground, Landform, Place};
use crate::detail::Country;

/// How far waves have cut into the hardest-beaten shore, with `coast.cliffs` at 1.
const RETREAT_M: f32 = 95.0;
/// The depth of the platform at the cliff's foot.
const PLATFORM_M: f32 = 1.3;
/// Waves have a long run at a shore with this much open water within [`FETCH_M`].
const OPEN_WATER: [f32; 2] = [0.2, 0.5];
const FETCH_M: f64 = 350.0;

const HEADLANDS: Breaks = Breaks { set: 1, size_m: 44.0, share: 0.55 };
const CLEFTS: Breaks = Breaks { set: 3, size_m: 13.0, share: 0.36 };
const BLOCKS: Breaks = Breaks { set: 4, size_m: 4.8, share: 0.1 };

/// Cliffs start at the first of these hardnesses and slopes, and are full at the second.
const CLIFF_HARDNESS: [f32; 2] = [0.1, 0.55];
const CLIFF_SLOPES: [f32; 2] = [0.06, 0.2];

/// One size of the joints that a cliff breaks along.
struct Breaks {
    /// See [`Joints::facets`].
    set: usize,
    size_m: f32,
    /// How far they move the cliff, as a share of its retreat.
    share: f32,
}

#[derive(Debug)]
pub(super) struct SeaCliffs {
    retreat_m: Grid<f32>,
}

impl SeaCliffs {
    /// `None` for land with no sea.
    pub fn new(job: &Job, country: &Country, plan_m: &Grid<f32>, cliffs: f32) -> Result<Option<SeaCliffs>> {
        if cliffs == 0.0 || plan_m.range(job)?.0 > 0.0 {
            return Ok(None);
        }
        let shape = country.hardness.shape();
        let span_m = shape.extent_m().max_element();
        let sea = plan_m.map(job, |height| f32::from(height <= 0.0))?;
        let mut retreat_m = blur(job, &sea, FETCH_M.min(span_m / 16.0), shape)?;
        let furthest_m = cliffs * RETREAT_M.min(span_m as f32 / 50.0);
        retreat_m.update(job, |i, open| {
            furthest_m
                * smoothstep(OPEN_WATER[0], OPEN_WATER[1], open)
                * smoothstep(CLIFF_HARDNESS[0], CLIFF_HARDNESS[1], country.hardness[i])
        })?;
        Ok(Some(SeaCliffs { retreat_m }))
    }
}

impl Landform for SeaCliffs {
    fn shape(&self, place: &Place, ground: &mut Ground) {
        let Place { job, steepness, fill_m, .. } = place;
        let retreat_m = place.field(&self.retreat_m);
        // A shore that sediment guards is not cut.
        let tops_m = place.patch(|i| {
            retreat_m[i]
                * steepness[i].min(0.6)
                * smoothstep(CLIFF_SLOPES[0], CLIFF_SLOPES[1], steepness[i])
                * smoothstep(1.5, -0.5, fill_m[i])
        });
        if (0..tops_m.len()).all(|i| tops_m[i] == 0.0 || ground.height_m[i] > 3.0 * tops_m[i] + 3.0 * place.cell_m()) {
            return;
        }
        let joints = Joints::new(place);
        let [headlands, clefts, blocks] =
            [HEADLANDS, CLEFTS, BLOCKS].map(|breaks| joints.facets(breaks.set, breaks.size_m));
        let [cleft_share, block_share] = [CLEFTS, BLOCKS].map(|breaks| breaks.share * place.resolves(breaks.size_m));
        let cut = place.patch(|i| {
            let jagged = 1.0 + HEADLANDS.share * headlands[i] + cleft_share * clefts[i] + block_share * blocks[i];
            let half_m = (0.09 * tops_m[i]).max(0.8 * place.cell_m() * steepness[i].min(1.0)) + 1e-3;
            smoothstep(half_m, -half_m, ground.height_m[i] - tops_m[i] * jagged) * smoothstep(0.0, 2.0, tops_m[i])
        });
        ground.height_m.update(job, |i, hill| {
            let platform_m = PLATFORM_M * (1.3 * cleft_share * clefts[i] + 4.0 * block_share * blocks[i] - 1.0);
            lerp(hill, hill.min(platform_m), cut[i])
        });
        let bared = place.patch(|i| smoothstep(0.02, 0.2, cut[i]) * smoothstep(-5.0, -2.0, ground.height_m[i]));
        ground.rock.update(job, |i, rock| rock.max(bared[i]));
        ground.soil.update(job, |i, soil| soil * (1.0 - bared[i]));
    }
}

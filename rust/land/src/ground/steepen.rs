//! Readies ground that an edit will tilt, so that the landforms treat it as the hillside that it is going to be.

use landforge_grid::Patch;
use landforge_grid::math::smoothstep;

use super::place::{Ground, Place};

/// Sediment starts to leave a slope this steep, and has left one of the second.
const SHEDDING_SLOPES: [f32; 2] = [0.05, 0.3];

pub(super) fn steepen(added_slope: &Patch, place: &mut Place, ground: &mut Ground) {
    for (index, &added) in added_slope.iter().enumerate().filter(|&(_, &added)| added > 0.0) {
        let shed = smoothstep(SHEDDING_SLOPES[0], SHEDDING_SLOPES[1], added);
        let steepness = place.steepness[index];
        place.steepness[index] = (steepness * steepness + added * added).sqrt();
        ground.height_m[index] += shed * (place.fill_m[index] - ground.height_m[index]).max(0.0);
        // Far enough under the hill to show nowhere.
        place.fill_m[index] -= shed * super::THICK_DEPOSIT_M;
    }
}

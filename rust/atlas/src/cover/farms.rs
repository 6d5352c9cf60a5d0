//! Clearing fields from the wild.

use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::noise::Seed;
use landforge_grid::sampling::Curve;
use landforge_grid::{Grid, Job, Patch, Shape, Window};

use super::line_coverage;
use super::parcels::{LANES, PARCEL_M, Parcels};

const HEDGE_WIDTH_M: f32 = 5.0;
/// So many parcels that were seen lately are remembered, by the low bits of their numbers.
const KNOWN_PARCELS: usize = 1024;
/// A parcel's centre is rounded to this, so that it is the same from whichever vertex it is worked out.
const CENTRE_STEP_M: f64 = 4.0;

pub(super) struct Farms<'a> {
    pub job: &'a Job,
    pub world: Shape,
    pub seed: Seed,
    /// The share of the level ground that is under the plough.
    pub ploughed: &'a Grid<f32>,
    /// How fit for the plough each vertex is.
    pub level: &'a Patch,
    /// Noise from 0 to 1.
    pub ragged: &'a Patch,
}

impl Farms<'_> {
    /// Returns the fields, and takes them from the woods.
    pub fn clear(&self, woods: &mut Patch) -> Patch {
        let window = woods.window();
        let mut fields = Patch::filled(window, 0.0f32);
        let [low_m, high_m] = window.corners_m();
        let reach_m = 2.0 * f64::from(PARCEL_M);
        let around = Window::round(low_m - reach_m, high_m + reach_m, self.ploughed.shape().cell_m).padded(2);
        if Patch::of_grid(self.ploughed, around).iter().all(|&share| share == 0.0) {
            return fields;
        }
        if window.cell_m as f32 > PARCEL_M {
            let ploughed = Patch::sampled_from(self.job, self.ploughed, window, Curve::Smooth);
            let cleared = |i: usize| smoothstep(-0.3, 0.3, 1.6 * ploughed[i] - 0.3 - self.ragged[i]) * self.level[i];
            fields.update(self.job, |i, _| cleared(i) * (0.6 + 0.3 * self.ragged[i]));
            woods.update(self.job, |i, wood| wood * (1.0 - cleared(i)));
        } else {
            self.job.vectorised(
                #[inline(always)]
                || self.clear_parcels(&mut fields, woods),
            );
        }
        fields
    }

    #[inline(always)]
    fn clear_parcels(&self, fields: &mut Patch, woods: &mut Patch) {
        let window = woods.window();
        let chance = self.seed.named("crops");
        let mut parcels = Parcels::new(self.seed, self.world, window);
        let mut known: Vec<(i32, bool)> = (0..KNOWN_PARCELS as i32).map(|place| (!place, false)).collect();
        for y in window.first.y..window.end().y {
            parcels.go_to_row(y);
            for (square, columns) in parcels.pieces() {
                let first = window.index([columns.start, y].into());
                if self.level[first..][..columns.len()].iter().all(|&level| level == 0.0) {
                    continue;
                }
                let found = parcels.find(square, columns.start);
                for (lane, x) in columns.enumerate().take(LANES) {
                    let number = found.number[lane];
                    let entry = &mut known[number as usize % KNOWN_PARCELS];
                    if entry.0 != number {
                        // A parcel is sown whole or not at all, by the share that is ploughed at its centre.
                        let centre_m = found.centre_m(lane, window.position_m([x, y].into()));
                        let ploughed = self.ploughed.sample((centre_m / CENTRE_STEP_M).round() * CENTRE_STEP_M);
                        *entry = (number, chance.at(number, 0) < ploughed);
                    }
                    if entry.1 {
                        let index = first + lane;
                        let crop = 0.43 + 0.57 * chance.at(number, 1);
                        let hedged = (2.0 * chance.at(number, 2) - 0.3).clamp(0.0, 1.0);
                        let margin = line_coverage(found.to_edge_m[lane], HEDGE_WIDTH_M, window.cell_m as f32);
                        fields[index] = crop * (1.0 - margin) * self.level[index];
                        woods[index] = lerp(woods[index], margin * hedged, self.level[index]);
                    }
                }
            }
        }
    }
}

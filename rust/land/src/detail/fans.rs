//! Cones of sediment where a steep channel comes out on a floor: fans of gravel, and under rock, of scree.
//!
//! Each is heaped on the fill from an apex in the channel's bed, so its rim is always buried.
//! Small catchments build steep fans and large ones gentle fans (Bull 1964).

use landforge_grid::math::{higher, lerp, pow, smoothstep};
use landforge_grid::{Job, Patch, Stroke};

use super::line::Line;
use super::valleys;

/// In cells.
pub(super) const REACH: f32 = 8.0;
/// Scree comes to rest at about 33 degrees.
pub(crate) const REPOSE: f32 = 0.65;

/// The slope of the fan below a hectare, and how it eases with the catchment.
const HECTARE_SLOPE: f32 = 0.19;
const EASING: f32 = -0.17;
/// A gentler stream builds no fan.
const LEAST_FALL: f32 = 0.12;
/// No cone is heaped that would steepen the fill by less than this.
const LEAST_SLOPE: f32 = 0.08;
/// A fan's radius for each metre of the square root of its catchment. Rock sheds much more than soil.
const SOIL_RADIUS: f32 = 0.55;
const ROCK_RADIUS: f32 = 1.7;

/// A cone turns from gravel to scree between these falls of its channel, and between these degrees of bareness.
const SCREE_FALLS: [f32; 2] = [0.35, 0.7];
const SCREE_BARENESS: [f32; 2] = [0.25, 0.6];
/// The [`Cone::concavity`] of gravel, and of scree.
const CONCAVITIES: [f32; 2] = [0.6, 0.12];

/// Heaps the cones of `lines` on the fill. `bare` says how rocky their catchments are. The streams in
/// `trunks` trim the cones' toes, and so are not dammed.
pub(super) fn heap<'a>(
    job: &Job,
    lines: &[Line],
    trunks: impl Iterator<Item = &'a Line>,
    bare: &Patch,
    fill_m: &mut Patch,
) {
    let window = fill_m.window();
    let fill_slope = fill_m.slopes(job);
    let mut heaped_m = Patch::filled(window, 0.0f32);
    job.vectorised(
        #[inline(always)]
        || {
            for line in lines {
                let Some(cone) = Cone::below(line, bare, fill_m, &fill_slope) else { continue };
                let Some(stroke) = Stroke::new(window, [cone.apex_m; 2], cone.radius_m) else { continue };
                stroke.each_run(
                    #[inline(always)]
                    |run| {
                        run.replace(&mut heaped_m, |lane, heaped| {
                            higher(cone.height_at(run.at(lane).distance_m), heaped)
                        })
                    },
                );
            }
        },
    );
    let top_m = Patch::from_fn(job, window, |i| fill_m[i] + heaped_m[i]);
    let trimmed_m = valleys::cuts_m(job, &top_m, trunks, valleys::RECUT_REACH);
    fill_m.update(job, |i, fill| fill + (heaped_m[i] - trimmed_m[i]).max(0.0));
}

struct Cone {
    apex_m: glam::DVec2,
    height_m: f32,
    radius_m: f32,
    /// From 0 for straight sides to 1 for a foot that runs out level.
    concavity: f32,
}

impl Cone {
    #[inline(always)]
    fn height_at(&self, distance_m: f32) -> f32 {
        let left = higher(1.0 - distance_m / self.radius_m, 0.0);
        self.height_m * left * lerp(1.0, left, self.concavity)
    }

    /// The highest cone that the line has the sediment for, with its apex on the line.
    #[inline(always)]
    fn below(line: &Line, bare: &Patch, fill_m: &Patch, fill_slope: &Patch) -> Option<Cone> {
        let falls_dry = smoothstep(SCREE_FALLS[0], SCREE_FALLS[1], line.fall())
            * smoothstep(SCREE_BARENESS[0], SCREE_BARENESS[1], bare.sample(line.ends_m[0]));
        let slope = lerp(HECTARE_SLOPE * pow(line.area_m2 / 1e4, EASING), REPOSE, falls_dry).min(REPOSE);
        // Earlier cones have tilted the fill, so this one adds only the rest of the slope.
        let slope = slope - fill_slope.sample(line.ends_m[1]);
        let concavity = lerp(CONCAVITIES[0], CONCAVITIES[1], falls_dry);
        let widest_m = (lerp(SOIL_RADIUS, ROCK_RADIUS, falls_dry) * line.area_m2.sqrt())
            .min(REACH * fill_m.window().cell_m as f32);
        let tallest_m = widest_m * slope / (1.0 + concavity);
        let floor_m = line.floor_m();
        let [upper_m, lower_m] = [0, 1].map(|end| floor_m[end] - fill_m.sample(line.ends_m[end]));
        // A channel that is no steeper than its fan carries its load further.
        let drops_its_load =
            line.fall() > LEAST_FALL && slope > LEAST_SLOPE && upper_m - lower_m > 0.5 * slope * line.length_m();
        let height_m = upper_m.min(tallest_m);
        (drops_its_load && lower_m < tallest_m && height_m > 0.0).then(|| Cone {
            apex_m: line.ends_m[0].lerp(line.ends_m[1], ((upper_m - height_m) / (upper_m - lower_m)).into()),
            height_m,
            radius_m: widest_m * height_m / tallest_m,
            concavity,
        })
    }
}

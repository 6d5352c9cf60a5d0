//! Stand-ins for the masks that a stored world lacks, so that today's rules can paint a world of generator 1.

use landforge_grid::math::{lerp, smoothstep, to_byte};
use landforge_grid::resample::blur;
use landforge_grid::surface::slopes;
use landforge_grid::{Grid, HeightField, Job, Result};
use landforge_model::cover::Mask;

use super::measures::{SNOW_C, degrees};
use crate::climate::{COLDEST_C, HOTTEST_C};

/// What a world of generator 1 tells of one vertex.
struct Known {
    slope_deg: f32,
    sediment: f32,
    celsius: f32,
}

type Guess = fn(&Known) -> f32;

const GUESSES: [(&str, Guess); 7] = [
    ("rock", rock),
    ("scree", |known| known.sediment * smoothstep(18.0, 30.0, known.slope_deg)),
    ("sand", |_| 0.0),
    ("soil", |known| smoothstep(42.0, 9.0, known.slope_deg)),
    ("wear", |known| smoothstep(22.0, 48.0, known.slope_deg)),
    ("deposits", |known| known.sediment * smoothstep(12.0, 3.0, known.slope_deg)),
    ("snow", |known| smoothstep(SNOW_C[0], SNOW_C[1], known.celsius) * smoothstep(52.0, 40.0, known.slope_deg)),
];

fn rock(known: &Known) -> f32 {
    smoothstep(33.0, 45.0, known.slope_deg) * (1.0 - known.sediment)
}

/// Nothing for a world that has its slope mask. One that was stored with no masks at all gets only that.
pub(super) fn missing_masks(job: &Job, heights: &HeightField, masks: &[Mask]) -> Result<Vec<Mask>> {
    let stored = |name: &str| masks.iter().find(|mask| mask.name == name).map(|mask| &mask.values);
    if stored("slope").is_some() {
        return Ok(Vec::new());
    }
    let height_m = heights.metres(job)?;
    let eased_m = blur(job, &height_m, height_m.shape().cell_m, height_m.shape())?;
    let slope = slopes(job, &eased_m)?.map(job, |slope| to_byte(degrees(slope) / 90.0))?.closed(job)?;
    let mut guessed = Vec::new();
    if let Some((sediment, temperature)) = stored("sediment").zip(stored("temperature")) {
        let sediment = sediment.plain()?;
        let temperature = temperature.plain()?;
        let known = |vertex: (usize, usize)| {
            let [steep, sediment, warm] = [&slope, sediment, temperature].map(|mask| f32::from(mask[vertex]) / 255.0);
            Known { slope_deg: 90.0 * steep, sediment, celsius: lerp(COLDEST_C, HOTTEST_C, warm) }
        };
        for (name, guess) in GUESSES {
            let values = Grid::from_fn(job, slope.shape(), |x, y| to_byte(guess(&known((x, y)))))?;
            guessed.push(Mask { name: name.into(), values: values.into() });
        }
    }
    guessed.push(Mask { name: "slope".into(), values: slope.into() });
    Ok(guessed)
}

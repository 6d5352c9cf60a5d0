//! Faults that files do not declare: swapped bytes, fill values, spikes and terraces.

mod fill;
mod outliers;
mod terraces;

pub(super) use fill::fill_voids;
use landforge_grid::{Grid, Job};
use serde::Serialize;
pub(super) use terraces::smooth_terraces;

use super::{Heightmap, Meaning, Words};
use crate::Result;

/// How many samples have each fault.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct Faults {
    pub swapped_count: usize,
    pub undeclared_void_count: usize,
    pub spike_count: usize,
    pub terraced_count: usize,
    #[serde(skip)]
    fill_values: Vec<f32>,
    /// In the file's own numbers.
    #[serde(skip)]
    pub(super) terrace_step: f32,
}

impl Faults {
    pub(super) fn sentences(&self, name: &str, outcome: &str) -> Vec<String> {
        let fill_values: Vec<String> =
            self.fill_values.iter().map(|value| format!("{value:?}").replace(".0", "")).collect();
        let findings = [
            (self.swapped_count, "samples with swapped bytes: it is far smoother in the other byte order".into()),
            (self.undeclared_void_count, format!("undeclared voids, which hold {}", fill_values.join(" or "))),
            (self.spike_count, "samples in spikes or pits, far from all the ground round them".into()),
            (self.terraced_count, "samples on 8-bit terraces".into()),
        ];
        let found = findings.into_iter().filter(|(count, _)| *count > 0);
        found.map(|(count, what): (usize, String)| format!("{name} has {count} {what}. {outcome}")).collect()
    }
}

/// Counts the faults. It puts the bytes in order and makes voids of the bad samples, since each test needs that of
/// the one before.
pub(super) fn find(job: &Job, map: &mut Heightmap) -> Result<Faults> {
    let mut faults = Faults::default();
    if let Some(words) = map.words {
        let swapped = |value: f32| match words {
            _ if value.is_nan() => value,
            Words::Unsigned => (value as u16).swap_bytes().into(),
            Words::Signed => (value as i16).swap_bytes().into(),
        };
        let pairs = neighbour_pairs(&map.values);
        if 3.0 * roughness(&pairs, swapped) < roughness(&pairs, |value| value) {
            // A void that was swapped is no longer declared, and is found below as a fill value.
            map.values.update(job, |_, value| swapped(value))?;
            faults.swapped_count = map.values.shape().cells();
        }
    }
    (faults.undeclared_void_count, faults.fill_values) = outliers::void_fill_values(job, &mut map.values)?;
    faults.spike_count = outliers::void_spikes(job, &mut map.values)?;
    let eight_bit = map.meaning == Meaning::Shades { white: 255.0 };
    if let Some(step) = if eight_bit { Some(1.0) } else { terraces::eight_bit_step(&map.values) } {
        (faults.terraced_count, faults.terrace_step) = (terraces::count(job, &map.values)?, step);
    }
    Ok(faults)
}

/// The values of side-by-side samples, from all over the map and without voids: enough of them for statistics.
fn neighbour_pairs(values: &Grid<f32>) -> Vec<[f32; 2]> {
    let shape = values.shape();
    let stride = (shape.cells() / 65_536).isqrt().max(1);
    let places = (0..shape.height)
        .step_by(stride)
        .flat_map(|y| (y / stride % stride..shape.width).step_by(stride).map(move |x| (x, y)));
    let pairs = places
        .flat_map(|(x, y)| [(1, 0), (0, 1)].map(|step| Some([values[(x, y)], values[shape.offset(x, y, step)?]])));
    pairs.flatten().filter(|[a, b]| !a.is_nan() && !b.is_nan()).collect()
}

/// The value below which `share` of `values` lie. It reorders them.
fn quantile(values: &mut [f32], share: f64) -> Option<f32> {
    let rank = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}

/// How much neighbours differ, against how much distant samples do: near 1 for noise, and far less for land.
fn roughness(pairs: &[[f32; 2]], read: impl Fn(f32) -> f32) -> f64 {
    // Roots, so that a few wild samples decide nothing.
    let apart = |a: f32, b: f32| f64::from((read(a) - read(b)).abs()).sqrt();
    let near: f64 = pairs.iter().map(|&[a, b]| apart(a, b)).sum();
    let far: f64 = pairs
        .iter()
        .enumerate()
        .map(|(i, &[a, _])| apart(a, pairs[(i as u64 * 40_507 % pairs.len() as u64) as usize][1]))
        .sum();
    if pairs.len() < 64 || far == 0.0 { 1.0 } else { (near / far) * (near / far) }
}

//! Small files made here, read back, damaged and baked.

mod bakes;
mod mutations;
mod readers;
mod repairs;
mod surveys;
mod writers;

use landforge_grid::noise::{Noise, Seed};
use landforge_grid::{Grid, Job, Shape};
use landforge_model::settings::HeightmapSettings;

use super::{Heightmap, Report};
use crate::Result;
use crate::files::Files;

/// Hills of whole metres, from about 400 to 1600.
fn hills(width: usize, height: usize) -> Grid<f32> {
    let (job, shape) = (Job::default(), Shape { width, height, cell_m: 1.0, wrap_x: false });
    let noise = Noise::new(Seed::new(7), shape, 24.0, 4, 0.4).grid(&job, shape).unwrap();
    noise.map(&job, |noise| (1000.0 + 200.0 * noise).round()).unwrap()
}

/// The files, and settings that name the first.
fn supplied(named: &[(&str, &[u8])]) -> (Files, HeightmapSettings) {
    let mut files = Files::default();
    named.iter().for_each(|(name, bytes)| files.insert(name, bytes.to_vec()));
    (files, HeightmapSettings { file: named[0].0.into(), ..Default::default() })
}

fn read(named: &[(&str, &[u8])]) -> Result<Heightmap> {
    let (files, settings) = supplied(named);
    Heightmap::read(&Job::default(), &files, &settings)
}

fn report(named: &[(&str, &[u8])]) -> Report {
    read(named).unwrap().into_report(&Job::default()).unwrap()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T>, words: &str) {
    match result {
        Err(crate::Error::Invalid(message) | crate::Error::Terrain(landforge_grid::Error::Invalid(message))) => {
            assert!(message.contains(words), "{message:?} lacks {words:?}");
        }
        other => panic!("expected a refusal with {words:?}, not {:.200}", format!("{other:?}")),
    }
}

fn largest_difference(a: &Grid<f32>, b: &Grid<f32>) -> f32 {
    assert_eq!(a.values().len(), b.values().len());
    a.values().iter().zip(b.values()).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap()
}

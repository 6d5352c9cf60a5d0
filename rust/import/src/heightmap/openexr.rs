//! OpenEXR: one channel of the first layer.

use std::io::Cursor;

use exr::block::reader::ChunksReader;
use exr::meta::attribute::SampleType;
use exr::prelude::f16;
use landforge_grid::{Grid, Job};

use super::{Heightmap, Meaning, check_room, checked_shape, damaged, invalid, sample};
use crate::Result;

/// The channels that hold heights, the likeliest first.
const CHANNELS: [&str; 4] = ["height", "Y", "R", "Z"];
/// Above what even the lossy codecs reach on a blank image.
const BEST_RATIO: u64 = 50_000;

pub(super) fn read(job: &Job, name: &str, bytes: &[u8]) -> Result<Heightmap> {
    let fault = |error| match error {
        exr::error::Error::NotSupported(what) => invalid(name, format_args!("is not read ({what}); save it with ZIP")),
        error => damaged(name, error),
    };
    let reader = exr::block::read(Cursor::new(bytes), false).map_err(fault)?;
    let header = reader.headers().first().ok_or_else(|| damaged(name, "it has no image"))?.clone();
    let shape = checked_shape(name, header.layer_size.width(), header.layer_size.height())?;
    let needed_bytes = shape.cells() as u64 * header.channels.bytes_per_pixel as u64;
    check_room(name, shape, needed_bytes, bytes.len() as u64, BEST_RATIO)?;
    // Each block has an 8-byte place in the offset table.
    let blocks = reader.headers().iter().fold(0u64, |sum, header| sum.saturating_add(header.chunk_count as u64));
    check_room(name, shape, blocks.saturating_mul(8), bytes.len() as u64, 1)?;

    let list = &header.channels.list;
    let named = |wanted: &&str| list.iter().position(|channel| channel.name.eq_case_insensitive(wanted));
    let chosen = CHANNELS.iter().find_map(named).unwrap_or(0);
    let channel = list.get(chosen).ok_or_else(|| damaged(name, "it has no channel"))?;
    if header.deep || list.iter().any(|channel| channel.sampling.area() != 1) {
        return Err(invalid(name, "holds deep or subsampled pixels, which are not read; save it as a flat image"));
    }

    let chunks = reader.filter_chunks(false, |_, tile, block| block.layer == 0 && tile.is_largest_resolution_level());
    let mut values = Grid::zeroed(shape)?;
    let mut filled = 0;
    for block in chunks.map_err(fault)?.sequential_decompressor(true) {
        job.check()?;
        for line in block.map_err(fault)?.lines(&header.channels).filter(|line| line.location.channel == chosen) {
            let (at, count) = (line.location.position, line.location.sample_count);
            if at.y() >= shape.height || at.x() + count > shape.width {
                return Err(damaged(name, "a block lies outside the image"));
            }
            let samples: exr::error::Result<Vec<f64>> = match channel.sample_type {
                SampleType::F16 => line.read_samples::<f16>().map(|value| value.map(f64::from)).collect(),
                SampleType::F32 => line.read_samples::<f32>().map(|value| value.map(f64::from)).collect(),
                SampleType::U32 => line.read_samples::<u32>().map(|value| value.map(f64::from)).collect(),
            };
            let out = &mut values.values_mut()[shape.index(at.x(), at.y())..][..count];
            out.iter_mut().zip(samples.map_err(fault)?).for_each(|(out, value)| *out = sample(value, None));
            filled += count;
        }
    }
    if filled != shape.cells() {
        return Err(damaged(name, "blocks are missing"));
    }
    Ok(Heightmap::new(name, format!("OpenEXR, channel {}", channel.name), values, Meaning::Heights))
}

//! The picture under the page's map.

use std::ops::Range;

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use landforge_grid::Job;

use super::fit::{self, Bands};
use super::text::data_url;
use crate::Result;
use crate::picture::Picture;

const QUALITIES: [u8; 10] = [92, 88, 84, 78, 70, 60, 45, 30, 15, 5];
/// As high as a JPEG's blocks.
const BANDS: Bands = Bands { rows: 8, trial_stride: 24 };

/// The PNG if it fits, and else the best JPEG that does.
pub(super) fn url(job: &Job, map: &Picture, png: &[u8], most_bytes: usize) -> Result<String> {
    if png.len() <= most_bytes {
        return Ok(data_url("png", png));
    }
    let encode = |quality: u8, bands: &[Range<usize>]| {
        job.check()?;
        let rows: Vec<&[u8]> = bands.iter().cloned().flatten().map(|y| map.row(y).as_flattened()).collect();
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, quality)
            .encode(&rows.concat(), map.shape().width as u32, rows.len() as u32, ExtendedColorType::Rgb8)
            .expect("the map is small enough for a JPEG, which goes into memory");
        Ok(jpeg)
    };
    let (_, jpeg) = fit::best(&QUALITIES, map.shape().height, BANDS, most_bytes, encode)?;
    Ok(data_url("jpeg", &jpeg))
}

//! Refusals, and the checks that keep a file from claiming more memory than it could fill.

use std::fmt::Display;

use landforge_grid::Shape;

use crate::{Error, Result};

/// The most samples that a heightmap may have: 20,000 a side, which is 1.6 GB of heights.
pub(super) const MAX_SAMPLES: usize = 400_000_000;
pub(super) const DEFLATE_BEST_RATIO: u64 = 1032;

pub(super) fn invalid(name: &str, fault: impl Display) -> Error {
    Error::Invalid(format!("{name} {fault}"))
}

pub(super) fn damaged(name: &str, cause: impl Display) -> Error {
    invalid(name, format_args!("is damaged or cut short: {cause}"))
}

/// The refusal of a file that GDAL can convert. `options` end in a space, if there are any.
pub(super) fn convertible(name: &str, what: impl Display, options: &str) -> Error {
    // The line is meant to be pasted into a shell, so an odd name is left for the user to type.
    let is_plain = |c: char| c.is_alphanumeric() || "._- ".contains(c);
    let source = if name.chars().all(is_plain) && !name.starts_with('-') { name } else { "FILE" };
    invalid(
        name,
        format_args!(
            "is {what}, which is not read. Convert it with: gdal_translate {options}\"{source}\" converted.tif"
        ),
    )
}

/// The shape for a size that a header claims, if it is one that can be read.
pub(super) fn checked_shape(name: &str, width: usize, height: usize) -> Result<Shape> {
    match width.checked_mul(height) {
        Some(0) => Err(invalid(name, format_args!("claims {width} x {height} samples, which is none"))),
        Some(..=MAX_SAMPLES) => Ok(Shape { width, height, cell_m: 1.0, wrap_x: false }),
        _ => Err(invalid(
            name,
            format_args!(
                "claims {width} x {height} samples, and the most that can be read is {} million; \
                 unless it is damaged, crop or reduce it",
                MAX_SAMPLES / 1_000_000
            ),
        )),
    }
}

/// Refuses an image whose `stored_bytes` could not unpack to `needed_bytes` even at the codec's `best_ratio`.
pub(super) fn check_room(
    name: &str,
    shape: Shape,
    needed_bytes: u64,
    stored_bytes: u64,
    best_ratio: u64,
) -> Result<()> {
    if stored_bytes.saturating_mul(best_ratio) >= needed_bytes {
        return Ok(());
    }
    Err(damaged(name, format_args!("it is too small to hold the {} x {} samples it claims", shape.width, shape.height)))
}

/// A sample as it is kept: NaN if it is no finite `f32`.
pub(super) fn sample(value: f64) -> f32 {
    let narrow = value as f32;
    if narrow.is_finite() { narrow } else { f32::NAN }
}

//! Images that come from memory.

use landforge_model::Recipe;

use super::{Files, file_keys, try_copy};
use crate::names::stem_and_extension;
use crate::{Error, Result};

/// How the pixels of an image in memory are laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pixels {
    U8,
    U16,
    F32,
    Bgra8,
}

impl Pixels {
    pub fn bytes(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 => 2,
            Self::F32 | Self::Bgra8 => 4,
        }
    }
}

impl Files {
    /// Supplies an image for the recipe's `key`, and sets that key. It is kept as a file like any other, so that a
    /// bake's folder can hold a copy.
    pub fn insert_image(
        &mut self,
        recipe: &mut Recipe,
        key: &str,
        width: u32,
        layout: Pixels,
        pixels: &[u8],
    ) -> Result<()> {
        let mut keys = file_keys(recipe);
        let masks: Vec<_> = keys.extract_if(.., |(key, _)| *key == "layers.mask").collect();
        keys.retain(|(key, _)| *key != "heightmap.more_files");
        let known = Vec::from_iter(keys.iter().map(|(key, _)| *key)).join(", ");
        let of_rule = (0..).zip(masks).find(|(rule, _)| format!("layers.{rule}.mask") == key).map(|(_, mask)| mask);
        let Some((_, path)) = of_rule.or_else(|| keys.into_iter().find(|(known, _)| *known == key)) else {
            return Err(Error::Invalid(format!(
                "{key} takes no image; these do: {known}, and layers.0.mask and so on"
            )));
        };
        let row_bytes = width as usize * layout.bytes();
        let whole_rows =
            pixels.len().checked_div(row_bytes).filter(|rows| *rows > 0 && rows * row_bytes == pixels.len());
        let Some(height) = whole_rows.and_then(|rows| u32::try_from(rows).ok()) else {
            return Err(Error::Invalid(format!("{} bytes are no whole rows of {width} pixels", pixels.len())));
        };
        let stem = format!("memory/{}", key.replace('.', "-"));
        let (extension, bytes) = match layout {
            Pixels::Bgra8 => {
                ("png", bgra_png(width, height, pixels).map_err(|error| Error::Invalid(error.to_string()))?)
            }
            Pixels::U8 => ("r8", try_copy(pixels)?),
            Pixels::U16 => ("r16", try_copy(pixels)?),
            Pixels::F32 => ("r32", try_copy(pixels)?),
        };
        self.by_path.retain(|path, _| stem_and_extension(path).0 != stem);
        if layout != Pixels::Bgra8 {
            let sidecar = serde_json::json!({ "width": width, "height": height, "bbp": layout.bytes() * 8 });
            self.insert(&format!("{stem}.json"), sidecar.to_string().into_bytes());
        }
        *path = format!("{stem}.{extension}");
        self.insert(path, bytes);
        Ok(())
    }
}

fn bgra_png(width: u32, height: u32, pixels: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    // A texture that does not use its alpha often leaves it at 0.
    let uses_alpha = pixels.chunks_exact(4).any(|pixel| pixel[3] > 0);
    let rgba: Vec<u8> =
        pixels.chunks_exact(4).flat_map(|p| [p[2], p[1], p[0], if uses_alpha { p[3] } else { 255 }]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgba)?;
    writer.finish()?;
    Ok(bytes)
}

//! Views of a world's grids. Each has `width * height` values.

use std::mem::MaybeUninit;

use landforge_model::Biome;
use safer_ffi::derive_ReprC;

use super::LfWorld;
use crate::args::{Growable, item, output, required, write_growable};
use crate::buffer::LfText;
use crate::status::{LfStatus, guard};

/// A view of the `width * height` height codes, as Unreal holds them. The height in centimetres is
/// `location_cm[2] + (code - 32768) * scale[2] / 128`.
#[unsafe(no_mangle)]
pub extern "C" fn lf_world_heights(world: Option<&LfWorld>, codes: Option<&mut MaybeUninit<*const u16>>) -> LfStatus {
    guard(|| output(codes, "codes", || Ok(required(world, "world")?.world().heights.codes.values().as_ptr())))
}

/// A view of the `width * height` biome codes, which `lf_biome_name` names.
#[unsafe(no_mangle)]
pub extern "C" fn lf_world_biomes(world: Option<&LfWorld>, codes: Option<&mut MaybeUninit<*const u8>>) -> LfStatus {
    guard(|| output(codes, "codes", || Ok(required(world, "world")?.world().biomes.values().as_ptr())))
}

/// A biome's name in recipes, such as "tundra". Codes count from 0, and the name lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn lf_biome_name(code: u32, name: Option<&mut MaybeUninit<LfText>>) -> LfStatus {
    guard(|| output(name, "name", || Ok(item(&Biome::ALL, code as usize, "biomes")?.name().into())))
}

/// A view of a paint layer.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfLayer {
    pub struct_size: u32,
    /// Red, green and blue in sRGB.
    pub color: [u8; 3],
    pub name: LfText,
    /// `width * height` of them. At each vertex the layers' weights sum to 255.
    pub weights: *const u8,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfLayer {}

/// A view of one paint layer, by an index below the world's `layer_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_layer(world: Option<&LfWorld>, index: usize, layer: *mut LfLayer) -> LfStatus {
    guard(|| {
        let found = item(&required(world, "world")?.world().layers, index, "layers")?;
        let name = found.name.as_str().into();
        let weights = found.weights.values().as_ptr();
        // SAFETY: the header's rules.
        unsafe { write_growable(layer, "layer", LfLayer { struct_size: 0, color: found.color, name, weights }) }
    })
}

/// A view of a measure of the ground, such as wetness.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfMask {
    pub struct_size: u32,
    pub name: LfText,
    /// `width * height` of them, from 0 to 255.
    pub values: *const u8,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfMask {}

/// A view of one mask, by an index below the world's `mask_count`. On a map of over 5000 by 5000 vertices, the first view
/// of each mask unpacks it, which takes time and a byte for each vertex.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_mask(world: Option<&LfWorld>, index: usize, mask: *mut LfMask) -> LfStatus {
    guard(|| {
        let found = item(&required(world, "world")?.world().masks, index, "masks")?;
        let values = found.values.plain()?.values().as_ptr();
        let value = LfMask { struct_size: 0, name: found.name.as_str().into(), values };
        // SAFETY: the header's rules.
        unsafe { write_growable(mask, "mask", value) }
    })
}

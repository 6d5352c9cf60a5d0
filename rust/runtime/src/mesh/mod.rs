//! Triangle meshes of the ground and the water, in metres east, south and up.
//!
//! A triangle A, B, C faces along (C - A) x (B - A), which is the side that Unreal draws.

mod chunk;
mod layout;
mod part;
mod seam;
#[cfg(test)]
mod tests;
mod water;

pub use chunk::{Chunk, collision, surface};
use glam::{DVec3, Vec2, Vec3};
pub use part::{Part, part};
pub use water::{lake, river, sea};

/// Each list but `triangles` and `weights` has one entry for each vertex, or none where the mesh has no use for it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mesh {
    pub positions_m: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    /// Linear red, green, blue and alpha.
    pub colors: Vec<[u8; 4]>,
    /// Of the ground: for each vertex in turn, the weight of each layer.
    pub weights: Vec<u8>,
    /// Of water: its velocity.
    pub flows_m_s: Vec<Vec2>,
}

/// From sRGB, as IEC 61966-2-1 defines it.
fn linear(color: [u8; 3]) -> Vec3 {
    Vec3::from(color.map(|byte| match f32::from(byte) / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        value => libm::powf((value + 0.055) / 1.055, 2.4),
    }))
}

fn opaque(linear: Vec3) -> [u8; 4] {
    linear.extend(1.0).to_array().map(landforge_grid::math::to_byte)
}

//! Triangle meshes of the ground and the water, in metres east, south and up.
//!
//! A triangle A, B, C faces along (C - A) x (B - A), which is the side that Unreal draws.

mod buffers;
mod chunk;
mod color;
mod cut;
mod layout;
mod part;
mod part_water;
#[cfg(test)]
mod tests;
mod water;

pub use buffers::Mesh;
pub use chunk::{Chunk, collision, surface};
pub use part::{Part, draped_part, part};
pub use part_water::part_water;
pub use water::{lake, river, sea};

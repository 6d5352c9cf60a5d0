//! `world.lfw`: a whole [`World`], versioned, checksummed and compressed. `docs/file-formats.md` gives the layout.

mod check;
mod chunks;
mod container;
mod format1;
mod heights;
mod pictures;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use container::Framed;
pub use read::{from_bytes, recipe_text};
pub use write::{Channels, pack, to_bytes};

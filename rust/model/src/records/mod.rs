//! A world's parts as named data: what `world.lfw` holds, and what the world's hash is of.
//!
//! The names here are in users' files, so none may change, while the model is free to.
//! - A field that the model gains takes one line. After a release it needs `#[serde(default)]`, for older files.
//! - A field that the model renames keeps its stored name: `old_name: u32 = new_name`.
//! - A field that the model drops loses its line, and the version of its chunk goes up.

mod atlas;
mod map;
mod plates;
mod record;
#[cfg(test)]
mod tests;
mod water;

pub use atlas::Atlas;
pub use map::{Grid, LayerName, Map};
pub use plates::Tectonics;
pub use record::{Digest, Record, digest_of_fields};
pub use water::Water;

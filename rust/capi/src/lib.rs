//! Bakes landscapes from plate tectonics and river erosion.
//!
//! The crate is first of all a C library; see `include/landforge.h`. From Rust it bakes, reads the result and writes
//! a bake's folder:
//!
//! ```
//! use landforge::{Context, Recipe};
//!
//! let mut recipe = Recipe::preset("island")?;
//! recipe.set("size", "64")?;
//! let world = Context::new(0)?.bake(&recipe)?;
//! assert_eq!(world.size(), (64, 64));
//! assert_eq!(world.layers().map(|(_, weights)| u32::from(weights[0])).sum::<u32>(), 255);
//! # Ok::<(), landforge::Error>(())
//! ```
#![allow(unsafe_code)]
// The rules at the top of the header are the safety contract of every exported function.
#![allow(clippy::missing_safety_doc)]

mod api;
mod args;
mod atlas;
mod bake;
mod billboard;
mod buffer;
mod context;
mod import;
mod mesh;
mod point;
mod query;
mod recipe;
mod status;
mod stored;
mod stream;
mod version;
mod world;

pub use api::{Context, Error, Recipe, World};

/// The C functions, for tests that call them from Rust. Not part of the stable Rust API.
#[doc(hidden)]
pub mod ffi {
    pub use crate::atlas::*;
    pub use crate::bake::*;
    pub use crate::billboard::*;
    pub use crate::buffer::*;
    pub use crate::context::*;
    pub use crate::import::*;
    pub use crate::mesh::*;
    pub use crate::point::*;
    pub use crate::query::*;
    pub use crate::recipe::*;
    pub use crate::status::*;
    pub use crate::stored::*;
    pub use crate::stream::*;
    pub use crate::version::*;
    pub use crate::world::*;
}

//! Bakes landscapes from plate tectonics and river erosion.
#![allow(unsafe_code)]
// The rules at the top of the header are the safety contract of every exported function.
#![allow(clippy::missing_safety_doc)]

mod args;
mod atlas;
mod bake;
mod billboard;
mod buffer;
mod context;
mod import;
mod mesh;
mod query;
mod recipe;
mod status;
mod stored;
mod version;
mod world;

/// The C functions, for tests that call them from Rust. Not part of the stable Rust API.
#[doc(hidden)]
#[allow(unused_imports)]
pub mod ffi {
    pub use crate::{atlas::*, bake::*, billboard::*, buffer::*, context::*, import::*, mesh::*, query::*};
    pub use crate::{recipe::*, status::*, stored::*, version::*, world::*};
}

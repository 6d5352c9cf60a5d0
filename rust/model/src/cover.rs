//! What the ground is covered with.

use landforge_grid::{Grid, PackedGrid};

/// A paint layer. At each vertex the weights of a world's layers sum to 255.
#[derive(Debug, Clone, PartialEq)]
pub struct Layer {
    pub name: String,
    /// In sRGB, for previews and the default material.
    pub color: [u8; 3],
    pub weights: Grid<u8>,
}

/// A measure of the ground from 0 to 255.
#[derive(Debug, Clone, PartialEq)]
pub struct Mask {
    pub name: String,
    pub values: PackedGrid,
}

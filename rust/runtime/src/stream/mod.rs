//! Which windows of a large world a game needs, at which level, and in what order.
//!
//! The world is a quadtree of square chunks with the same number of cells. Level 0 has the recipe's cell, and each level
//! above doubles it. A chunk is drawn until all of its children are there, so the ground has no holes and no overlaps.

mod quadtree;
mod schedule;
#[cfg(test)]
mod tests;
mod viewer;
mod wants;

pub use quadtree::{Node, Quadtree};
pub use schedule::{Listed, Schedule};
pub use viewer::Viewer;

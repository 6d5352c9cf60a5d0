//! Meshes of a world.

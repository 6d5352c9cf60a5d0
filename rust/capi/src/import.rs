//! Heightmaps and painted maps that the caller brings.

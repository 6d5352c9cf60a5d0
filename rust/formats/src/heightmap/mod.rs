//! Heightmaps as other tools and surveys save them.

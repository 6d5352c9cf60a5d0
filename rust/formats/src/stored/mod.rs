//! `world.lfw`: a whole world, versioned and checksummed.

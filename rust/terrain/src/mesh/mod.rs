//! Chunked triangle meshes of a finished world.

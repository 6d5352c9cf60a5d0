//! The atlas as files, and saved economies.

use landforge_terrain::Job;
use landforge_world::World;

use crate::Result;
use crate::picture::Picture;

/// The atlas's files by their paths in a bake's folder; none if the world has no atlas. `map` is `preview.png`.
pub fn files(_job: &Job, _world: &World, _map: &Picture) -> Result<Vec<(String, Vec<u8>)>> {
    Ok(Vec::new())
}

//! The levels under a root, made a tile at a time and only where they are asked for.

use std::collections::BTreeMap;
use std::sync::Arc;

use landforge_grid::{Job, Result, Window};

use super::cache::{Cache, Key};
use super::level;
use super::root::Root;
use super::tile::Tile;
use super::tiling::Tiling;

#[derive(Debug)]
pub(crate) struct Pyramid {
    pub root: Root,
    cache: Cache,
}

/// Some tiles of one level.
#[derive(Clone)]
pub(crate) struct Tiles {
    tiling: Tiling,
    tiles: BTreeMap<Key, Arc<Tile>>,
}

impl Pyramid {
    /// It keeps no tile until it is given a [limit](Self::limit_cache).
    pub fn new(root: Root) -> Pyramid {
        Pyramid { root, cache: Cache::default() }
    }

    /// Drops tiles until they take at most this, and keeps them so.
    pub fn limit_cache(&self, bytes: usize) {
        self.cache.set_limit(bytes);
    }

    pub fn cached_bytes(&self) -> usize {
        self.cache.bytes()
    }

    /// The tiles that hold `windows`, which lie on this level's lattice. Missing ones are made in parallel.
    pub fn tiles(&self, job: &Job, level: u32, windows: Vec<Window>) -> Result<Tiles> {
        let tiling = Tiling::new(level, self.root.shape(level));
        let mut tiles = BTreeMap::new();
        let mut missing: Vec<(Key, Window)> = Vec::new();
        for (key, needed) in tiling.needed(windows) {
            match self.cache.get(key) {
                Some(tile) if tile.window().overlap(&needed) == needed => drop(tiles.insert(key, tile)),
                // It has too little of the margin. With all of it, it need not be made a third time.
                Some(_) => missing.push((key, tiling.window(key))),
                None => missing.push((key, needed)),
            }
        }
        let parent_window = |window: Window| level::parent_window(&self.root, window);
        let parents = match level.checked_sub(1).filter(|_| !missing.is_empty()) {
            Some(above) => {
                Some(self.tiles(job, above, missing.iter().map(|&(_, own)| parent_window(own)).collect())?)
            }
            None => None,
        };
        tiles.extend(job.each(missing, |(key, window)| {
            let tile = Arc::new(match &parents {
                Some(parents) => level::refine(job, &self.root, level, &parents.gather(parent_window(window)), window),
                None => self.root.tile(job, window),
            });
            self.cache.put(key, tile.clone());
            Ok((key, tile))
        })?);
        Ok(Tiles { tiling, tiles })
    }
}

impl Tiles {
    pub fn level(&self) -> u32 {
        self.tiling.level
    }

    /// One of the windows that they were asked for, or a part of one.
    pub fn gather(&self, window: Window) -> Tile {
        let mut gathered = Tile::empty(self.tiling.within(window));
        self.tiling.keys(gathered.window()).for_each(|key| gathered.paste(&self.tiles[&key]));
        if gathered.window() == window { gathered } else { gathered.extended(window) }
    }
}

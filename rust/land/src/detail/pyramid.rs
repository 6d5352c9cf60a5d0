//! The levels under a root, made a tile at a time and only where they are asked for.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;
use landforge_grid::{Job, Result, Window};

use super::cache::{Cache, Key};
use super::level;
use super::root::Root;
use super::tile::Tile;

/// Vertices along a tile's side. No result depends on it.
const TILE_SIDE: i32 = 280;
/// Each level carries on this many cells beyond the world, and then repeats its border. That is enough to hold the
/// halo of the next level's margin.
const MARGIN: usize = level::WIDEST_HALO + 16;

#[derive(Debug)]
pub(crate) struct Pyramid {
    pub root: Root,
    cache: Cache,
}

/// Some tiles of one level.
pub(crate) struct Tiles {
    level: u32,
    bounds: Window,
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
        let bounds = self.bounds(level);
        let keys = windows.into_iter().flat_map(|window| keys(level, within(window, bounds)));
        let wanted: BTreeMap<Key, _> = keys.map(|key| (key, self.cache.get(key))).collect();
        let missing: Vec<Key> = wanted.iter().filter(|(_, tile)| tile.is_none()).map(|(&key, _)| key).collect();
        let parent_window = |key: Key| level::parent_window(&self.root, self.window(key));
        let parents = match level.checked_sub(1).filter(|_| !missing.is_empty()) {
            Some(above) => Some(self.tiles(job, above, missing.iter().copied().map(parent_window).collect())?),
            None => None,
        };
        let made = job.each(missing, |key| {
            let tile = Arc::new(match &parents {
                Some(parents) => {
                    level::refine(job, &self.root, level, &parents.gather(parent_window(key)), self.window(key))
                }
                None => self.root.tile(job, self.window(key)),
            });
            self.cache.put(key, tile.clone());
            Ok((key, tile))
        })?;
        let tiles = wanted.into_iter().filter_map(|(key, tile)| Some((key, tile?))).chain(made).collect();
        Ok(Tiles { level, bounds, tiles })
    }

    fn bounds(&self, level: u32) -> Window {
        let world = self.root.shape(level);
        // A window may run over the seam of a wrapping world, but starts on the first lap.
        let laps = if world.wrap_x { i32::MAX as usize / 2 } else { world.width };
        Window { width: laps, ..Window::of(world) }.padded(MARGIN)
    }

    fn window(&self, (level, row, column): Key) -> Window {
        let bounds = self.bounds(level);
        let first = bounds.first + IVec2::new(column, row) * TILE_SIDE;
        Window::between(first, first + TILE_SIDE, bounds.cell_m).overlap(&bounds)
    }
}

impl Tiles {
    pub fn level(&self) -> u32 {
        self.level
    }

    /// One of the windows that they were asked for, or a part of one.
    pub fn gather(&self, window: Window) -> Tile {
        let mut gathered = Tile::empty(within(window, self.bounds));
        keys(self.level, gathered.window()).for_each(|key| gathered.paste(&self.tiles[&key]));
        if gathered.window() == window { gathered } else { gathered.extended(window) }
    }
}

/// The part of `bounds` that is nearest to a window.
fn within(window: Window, bounds: Window) -> Window {
    let [first, last] = [window.first, window.end() - 1].map(|vertex| vertex.clamp(bounds.first, bounds.end() - 1));
    Window::between(first, last + 1, window.cell_m)
}

fn keys(level: u32, window: Window) -> impl Iterator<Item = Key> {
    let [first, last] = [window.first, window.end() - 1].map(|vertex| (vertex + MARGIN as i32) / TILE_SIDE);
    (first.y..=last.y).flat_map(move |row| (first.x..=last.x).map(move |column| (level, row, column)))
}

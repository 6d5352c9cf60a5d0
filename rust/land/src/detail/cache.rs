//! Tiles that were made lately, up to a limit in bytes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::tile::Tile;

/// A level, a row of its tiles and a column.
pub(super) type Key = (u32, i32, i32);

/// Any number of threads may share it. A tile can always be made again, so losing one only costs time.
#[derive(Debug, Default)]
pub(super) struct Cache(Mutex<Shelves>);

#[derive(Debug, Default)]
struct Shelves {
    /// Each with the time of its last use.
    tiles: BTreeMap<Key, (Arc<Tile>, u64)>,
    by_last_use: BTreeMap<u64, Key>,
    clock: u64,
    bytes: usize,
    limit_bytes: usize,
}

impl Cache {
    pub fn get(&self, key: Key) -> Option<Arc<Tile>> {
        let mut shelves = self.shelves();
        let tile = shelves.remove(key)?;
        shelves.add(key, tile.clone());
        Some(tile)
    }

    pub fn put(&self, key: Key, tile: Arc<Tile>) {
        let mut shelves = self.shelves();
        shelves.remove(key);
        shelves.add(key, tile);
        shelves.trim();
    }

    pub fn set_limit(&self, limit_bytes: usize) {
        let mut shelves = self.shelves();
        shelves.limit_bytes = limit_bytes;
        shelves.trim();
    }

    pub fn bytes(&self) -> usize {
        self.shelves().bytes
    }

    /// No statement under the lock can panic halfway.
    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shelves {
    fn add(&mut self, key: Key, tile: Arc<Tile>) {
        self.clock += 1;
        self.bytes += tile.bytes();
        self.by_last_use.insert(self.clock, key);
        self.tiles.insert(key, (tile, self.clock));
    }

    fn remove(&mut self, key: Key) -> Option<Arc<Tile>> {
        let (tile, used) = self.tiles.remove(&key)?;
        self.by_last_use.remove(&used);
        self.bytes -= tile.bytes();
        Some(tile)
    }

    fn trim(&mut self) {
        while let Some((_, &oldest)) = self.by_last_use.first_key_value().filter(|_| self.bytes > self.limit_bytes) {
            self.remove(oldest);
        }
    }
}

//! How one level is divided into tiles. No result depends on it.

use std::collections::BTreeMap;

use glam::IVec2;
use landforge_grid::{Shape, Window};

use super::cache::Key;
use super::level;

/// Vertices along a tile's side, within the world. Wider ones are no faster, and make a small window wait longer.
const WIDEST_TILE: usize = 300;
/// The root's halo is narrow, so it can afford enough tiles to keep every core busy.
const WIDEST_ROOT_TILE: usize = 150;
/// Each level carries on this many cells beyond the world, and then repeats its border. That is enough to hold the
/// halo of the next level's margin.
const MARGIN: usize = level::WIDEST_HALO + 16;

/// Tiles of one size cover the world, and the outermost also hold its margin. Every tile pays for a halo, so none is a sliver.
#[derive(Clone, Copy)]
pub(super) struct Tiling {
    pub level: u32,
    world: Window,
    /// With the margin.
    bounds: Window,
    sides: IVec2,
    /// The column and the row of the south-east tile.
    last: IVec2,
}

impl Tiling {
    pub fn new(level: u32, shape: Shape) -> Tiling {
        let widest = if level == 0 { WIDEST_ROOT_TILE } else { WIDEST_TILE };
        let sides = [shape.width, shape.height].map(|all| all.div_ceil(all.div_ceil(widest)) as i32).into();
        // A window may run over the seam of a wrapping world, but starts on the first lap.
        let width = if shape.wrap_x { i32::MAX as usize / 2 } else { shape.width };
        let laps = Window { width, ..Window::of(shape) };
        Tiling { level, world: Window::of(shape), bounds: laps.padded(MARGIN), sides, last: (laps.end() - 1) / sides }
    }

    /// The part of the level that is nearest to a window.
    pub fn within(&self, window: Window) -> Window {
        nearest_part(self.bounds, window)
    }

    /// Of the tiles under a window that lies [within](Self::within) the level.
    pub fn keys(&self, window: Window) -> impl Iterator<Item = Key> + use<> {
        let level = self.level;
        let tile_of = |vertex: IVec2| (vertex / self.sides).clamp(IVec2::ZERO, self.last);
        let [first, last] = [window.first, window.end() - 1].map(tile_of);
        (first.y..=last.y).flat_map(move |row| (first.x..=last.x).map(move |column| (level, row, column)))
    }

    /// All that a tile can hold.
    pub fn window(&self, (_, row, column): Key) -> Window {
        let tile = IVec2::new(column, row);
        let first = IVec2::select(tile.cmpeq(IVec2::ZERO), self.bounds.first, tile * self.sides);
        let end = IVec2::select(tile.cmpeq(self.last), self.bounds.end(), (tile + 1) * self.sides);
        Window::between(first, end, self.bounds.cell_m)
    }

    /// What to make of each tile under some windows: all that lies in the world, and what they need beyond it.
    pub fn needed(&self, windows: Vec<Window>) -> BTreeMap<Key, Window> {
        let mut parts = BTreeMap::new();
        for window in windows.into_iter().map(|window| self.within(window)) {
            for key in self.keys(window) {
                let own = self.window(key);
                let asked = own.overlap(&window);
                let part = parts.entry(key).or_insert_with(|| nearest_part(own, self.world));
                *part = Window::between(part.first.min(asked.first), part.end().max(asked.end()), own.cell_m);
            }
        }
        parts
    }
}

fn nearest_part(whole: Window, window: Window) -> Window {
    let [first, last] = [window.first, window.end() - 1].map(|vertex| vertex.clamp(whole.first, whole.end() - 1));
    Window::between(first, last + 1, window.cell_m)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_world_takes_equal_tiles_and_only_the_margin_that_is_asked_for() {
        let shape = Shape { width: 505, height: 301, cell_m: 2.0, wrap_x: false };
        let tiling = Tiling::new(1, shape);
        let corners = |windows: Vec<Window>| {
            let parts = tiling.needed(windows).into_values();
            Vec::from_iter(parts.map(|part| [part.first.x, part.first.y, part.end().x, part.end().y]))
        };
        let padded = [[-3, -3, 253, 151], [253, -3, 508, 151], [-3, 151, 253, 304], [253, 151, 508, 304]];
        assert_eq!(corners(vec![Window::of(shape).padded(3)]), padded);
        assert_eq!(corners(vec![Window::between(IVec2::new(260, 9), IVec2::new(270, 19), 2.0)]), [[253, 0, 505, 151]]);
    }
}

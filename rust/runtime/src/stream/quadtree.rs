//! Where each chunk lies.

use glam::DVec2;

use crate::mesh::Part;

/// A chunk's window has this many more cells all round, so that neighbours agree on the normals of their shared edge.
const MARGIN_CELLS: u32 = 1;
/// The most that a recipe's `cell_m` may be.
const COARSEST_CELL_M: f64 = 10_000.0;

/// A chunk. It is counted from the north-west, among those of its level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub level: u32,
    pub x: u32,
    pub y: u32,
}

/// The chunks of one world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Quadtree {
    pub extent_m: DVec2,
    finest_cell_m: f64,
    /// Along a chunk's side.
    cells: u32,
    top_level: u32,
}

impl Quadtree {
    /// For windows of `size` vertices a side.
    pub fn new(extent_m: DVec2, finest_cell_m: f64, size: u32) -> Quadtree {
        let mut tree = Quadtree { extent_m, finest_cell_m, cells: size - 1 - 2 * MARGIN_CELLS, top_level: 0 };
        // A window much larger than half the world would be mostly outside it.
        let fits =
            |level: &u32| tree.side_m(*level) <= extent_m.max_element() / 2.0 && tree.cell_m(*level) <= COARSEST_CELL_M;
        tree.top_level = (1..u32::BITS).take_while(fits).last().unwrap_or(0);
        tree
    }

    pub fn cell_m(&self, level: u32) -> f64 {
        self.finest_cell_m * f64::from(1u32 << level)
    }

    pub(super) fn side_m(&self, level: u32) -> f64 {
        self.cell_m(level) * f64::from(self.cells)
    }

    /// The cells that cover the world at a level.
    fn world_cells(&self, level: u32) -> [u32; 2] {
        /// So that rounding adds no cell to a world which is a whole number of them.
        const FORGIVEN_CELLS: f64 = 1e-6;
        (self.extent_m / self.cell_m(level) - FORGIVEN_CELLS).ceil().max(DVec2::ONE).as_uvec2().into()
    }

    fn counts(&self, level: u32) -> [u32; 2] {
        self.world_cells(level).map(|cells| cells.div_ceil(self.cells))
    }

    pub(super) fn roots(&self) -> impl Iterator<Item = Node> + use<> {
        let (level, [columns, rows]) = (self.top_level, self.counts(self.top_level));
        (0..rows).flat_map(move |y| (0..columns).map(move |x| Node { level, x, y }))
    }

    /// Those that hold some of the world.
    pub(super) fn children(&self, node: Node) -> impl Iterator<Item = Node> + Clone + use<> {
        let level = node.level.saturating_sub(1);
        let [columns, rows] = if node.level == 0 { [0, 0] } else { self.counts(level) };
        let child = move |k: u32| Node { level, x: 2 * node.x + k % 2, y: 2 * node.y + k / 2 };
        (0..4).map(child).filter(move |child| child.x < columns && child.y < rows)
    }

    /// The finest chunk at a point, or the nearest one.
    pub fn finest_at(&self, at_m: DVec2) -> Node {
        let [x, y] = (at_m / self.side_m(0)).as_uvec2().min(glam::UVec2::from(self.counts(0)) - 1).into();
        Node { level: 0, x, y }
    }

    /// The cells of its window that are the chunk's own. At the world's edge there are fewer.
    pub fn part(&self, node: Node) -> Part {
        let (first, world) = (self.first_vertex(node), self.world_cells(node.level));
        Part {
            first: first.map(|first| first.min(MARGIN_CELLS)),
            cells: [0, 1].map(|axis| self.cells.min(world[axis] - first[axis])),
        }
    }

    fn first_vertex(&self, node: Node) -> [u32; 2] {
        [node.x, node.y].map(|index| index * self.cells)
    }

    /// The north-west and the south-east corner of the chunk's own cells.
    pub fn corners_m(&self, node: Node) -> [DVec2; 2] {
        let first = glam::UVec2::from(self.first_vertex(node));
        [first, first + glam::UVec2::from(self.part(node).cells)]
            .map(|vertex| vertex.as_dvec2() * self.cell_m(node.level))
    }

    /// The same of its window.
    pub fn window_m(&self, node: Node) -> [DVec2; 2] {
        let first = DVec2::from(self.first_vertex(node).map(|first| f64::from(first.saturating_sub(MARGIN_CELLS))));
        [first, first + f64::from(self.cells + 2 * MARGIN_CELLS)].map(|vertex| vertex * self.cell_m(node.level))
    }
}

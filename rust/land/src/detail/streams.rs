//! Paths of water over a patch, and the lines that they become.

use glam::{IVec2, Vec2};
use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::noise::Seed;
use landforge_grid::{Job, Lattice, NEIGHBOURS, Patch, Window};

use super::country::Local;
use super::line::Line;
use super::marks::Mark;
use super::runoff::largest_donors;

/// Making a line reads this many cells round its middle.
pub(super) const REACH: usize = 4;

/// How far a node lies off its vertex at most, in cells, so that no line follows the lattice.
const JITTER: f32 = 0.4;
/// A valley's sides are this much steeper than the slope that it is cut into.
const SIDE_STEEPENING: f32 = 1.1;
/// Soil slides off anything steeper than the first, and rock breaks off above the second.
const STEEPEST_SIDES: [f32; 2] = [0.54, 0.8];
/// Even on a plain, the sides are this steep.
const LEAST_SIDE: f32 = 0.14;
/// A small stream cuts faster than soil creeps, so its sides are this steep however gentle the land. That holds for
/// channels born on a finer level than the first of these, and for none from the second.
const RAVINE_SIDE: f32 = 0.4;
const RAVINE_CELLS_M: [f32; 2] = [45.0, 110.0];
/// A floor is at most this many cells to each side on the level where its line is born.
const WIDEST_FLOOR: f32 = 1.3;
/// A floor's half width, for each metre of the square root of its catchment.
const FLOOR_WIDTH: f32 = 0.022;
/// Streams steeper than the first carry all their sediment away, and those gentler than the second drop it.
const FLOOR_FALLS: [f32; 2] = [0.17, 0.05];
/// The radius of a soil hollow at a valley's head, as a share of the valleys' spacing.
const HOLLOW_ROUNDING: f32 = 0.07;

/// The [`Line::raggedness`] on damp soil, and on bare or dry ground.
const RAGGEDNESS: [f32; 2] = [0.13, 0.22];
/// A valley is no hollow where it drains the first of these multiples of a head's catchment, and a full one at the
/// second.
const HOLLOW_HEADS: [f32; 2] = [3.5, 0.7];

/// Where water goes on one patch.
pub(super) struct Streams {
    /// Of the neighbour that each vertex drains to.
    pub directions: Patch<u8>,
    /// The catchment of each vertex that lies in a new channel; 0 elsewhere.
    pub areas_m2: Patch,
    pub floors_m: Patch,
    /// Of the older lines.
    pub marks: Patch<Mark>,
}

#[derive(Clone, Copy)]
struct Node {
    vertex: IVec2,
    index: usize,
}

impl Streams {
    /// The index of the vertex that one drains to.
    #[inline]
    pub fn below(&self, index: usize) -> Option<usize> {
        let (x, y) = *NEIGHBOURS.get(usize::from(self.directions[index]))?;
        let below = index.wrapping_add_signed(x + y * self.directions.window().width as isize);
        (below < self.directions.len()).then_some(below)
    }

    /// The vertices that drain straight into one.
    #[inline]
    pub fn donors(&self, index: usize) -> impl Iterator<Item = usize> {
        let width = self.directions.window().width as isize;
        (0..8).filter_map(move |k| {
            let donor = index.wrapping_add_signed(NEIGHBOURS[k].0 + NEIGHBOURS[k].1 * width);
            (self.directions.get(donor) == Some(&(7 - k as u8))).then_some(donor)
        })
    }

    /// The vertices that lie in a channel.
    pub fn channels(&self, job: &Job) -> Vec<usize> {
        // Channels are too scattered for a branch at each vertex to be foreseen, so it takes eight flags as one word.
        let mut flags = Patch::from_fn(job, self.areas_m2.window(), |i| u8::from(self.areas_m2[i] > 0.0)).to_vec();
        flags.resize(flags.len().next_multiple_of(8), 0);
        let mut channels = Vec::with_capacity(flags.len() / 8);
        for (first, eight) in (0..).step_by(8).zip(flags.as_chunks::<8>().0) {
            let mut word = u64::from_le_bytes(*eight);
            while word != 0 {
                channels.push(first + word.trailing_zeros() as usize / 8);
                word &= word - 1;
            }
        }
        channels
    }

    /// A line from each vertex of a channel in `within` to the next.
    pub fn lines(
        &self,
        job: &Job,
        within: Window,
        lattice: Lattice,
        seed: Seed,
        steepness: &Patch,
        local: &Local,
    ) -> Vec<Line> {
        let window = self.directions.window();
        let donors = largest_donors(job, &self.directions, &self.areas_m2);
        let node = |vertex: IVec2| Node { vertex, index: window.index(vertex) };
        let step = |from: Node, directions: &Patch<u8>| {
            let (x, y) = *NEIGHBOURS.get(usize::from(directions[from.index]))?;
            Some(node(from.vertex + IVec2::new(x as i32, y as i32)))
        };
        let above = |own: Node| step(own, &donors);
        let below = |own: Node| step(own, &self.directions);
        let [east, south] = [0, 1].map(|axis| seed.nth(axis));
        let jittered_m = |Node { vertex, index }: Node| {
            let jitter = Vec2::new(lattice.random(east, vertex), lattice.random(south, vertex)) * 2.0 - 1.0;
            let off = if self.marks[index].is_on_line() { self.marks[index].step() } else { jitter * JITTER };
            window.position_m(vertex) + (off * window.cell_m as f32).as_dvec2()
        };
        // A node with no channel above or below it stays where it is.
        let place_m = |own: Node| {
            let (above, below) = above(own).zip(below(own)).unwrap_or((own, own));
            jittered_m(own).midpoint(jittered_m(above).midpoint(jittered_m(below)))
        };
        let floor_half_width_m = |own: Node| {
            below(own).map_or(0.0, |below| self.floor_half_width_m([above(own).unwrap_or(own), own, below]))
        };

        let ravine_side = RAVINE_SIDE * smoothstep(RAVINE_CELLS_M[1], RAVINE_CELLS_M[0], window.cell_m as f32);
        // Rows run on into each other, so a vertex by the border may seem to drain to the far side.
        let inner =
            Window::between(window.first + REACH as i32, window.end() - REACH as i32, window.cell_m).overlap(&within);
        let starts = self.channels(job).into_iter().map(|index| Node { vertex: window.vertex(index), index });
        let starts: Vec<Node> = starts.filter(|start| inner.contains(start.vertex)).collect();
        let mut lines = Vec::with_capacity(starts.len());
        for start in starts {
            let Some(end) = below(start) else { continue };
            let upper = start.index;
            let lower = end.index;
            let ends_m = [place_m(start), place_m(end)];
            let along_m = ends_m[1] - ends_m[0];
            let before_m = above(start).map_or(ends_m[0] - along_m, place_m);
            let after_m = below(end).map_or(ends_m[1] + along_m, place_m);
            let bare = local.bare[upper];
            let area_m2 = self.areas_m2[upper];
            let slope = steepness[upper];
            let at_head = smoothstep(HOLLOW_HEADS[0], HOLLOW_HEADS[1], area_m2 / local.head_m2(upper, slope));
            let steepest = lerp(STEEPEST_SIDES[0], STEEPEST_SIDES[1], bare).max(0.9 * slope);
            let side = ((SIDE_STEEPENING * slope).min(steepest) + LEAST_SIDE).max(ravine_side * (1.0 - at_head));
            let sediment_m = [side * floor_half_width_m(start), side * floor_half_width_m(end)];
            lines.push(Line {
                ends_m,
                // The four-point rule (Dyn, Levin and Gregory 1987).
                bow_m: (((ends_m[0] - before_m) + (ends_m[1] - after_m)) / 16.0).as_vec2(),
                bed_m: [self.floors_m[upper] - sediment_m[0], self.floors_m[lower] - sediment_m[1]],
                sediment_m,
                side,
                rounding_m: HOLLOW_ROUNDING * local.spacing_m[upper] * (1.0 - bare) * at_head,
                area_m2,
                is_dry: true,
                raggedness: lerp(RAGGEDNESS[0], RAGGEDNESS[1], bare.max(local.arid[upper])),
                salt: salt(lattice, seed, start.vertex),
            });
        }
        lines
    }

    /// At the middle one of three nodes down a channel. At a head, the first two are the same.
    fn floor_half_width_m(&self, nodes: [Node; 3]) -> f32 {
        let [above, index, below] = nodes.map(|node| node.index);
        let run_m = if above == index { 1.2 } else { 2.4 } * self.floors_m.window().cell_m as f32;
        let fall = (self.floors_m[above] - self.floors_m[below]) / run_m;
        let widest_m = WIDEST_FLOOR * self.floors_m.window().cell_m as f32;
        (FLOOR_WIDTH * self.areas_m2[index].sqrt()).min(widest_m) * smoothstep(FLOOR_FALLS[0], FLOOR_FALLS[1], fall)
    }
}

fn salt(lattice: Lattice, seed: Seed, vertex: IVec2) -> u32 {
    let vertex = lattice.wrapped(vertex);
    seed.nth(vertex.x as u64).nth(vertex.y as u64).bits() as u32
}

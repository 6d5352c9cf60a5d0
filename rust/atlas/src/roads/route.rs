//! The cheapest way across a grid for a cart: A* over sixteen directions (after Galin, Peytavie, Maréchal and Guérin 2010).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;
use landforge_terrain::{Job, Result};

/// In order round the compass, so that step `k` is opposite step `k + 8`.
#[rustfmt::skip]
const STEPS: [(i32, i32); 16] = [
    (1, 0), (2, 1), (1, 1), (1, 2), (0, 1), (-1, 2), (-1, 1), (-2, 1),
    (-1, 0), (-2, -1), (-1, -1), (-1, -2), (0, -1), (1, -2), (1, -1), (2, -1),
];
/// What a turn through so many sixteenths of a circle costs, in cells. It makes a few long switchbacks cheaper than many short ones.
const TURN_COSTS: [f32; 9] = [0.0, 0.05, 0.4, 1.6, 4.0, 7.0, 12.0, 20.0, 40.0];
/// What a road that is already there costs, as a share of a new one over level ground.
const REUSE: f32 = 0.9;
/// Above 1 the search is faster, and may miss a way that is cheaper by up to that factor.
const HASTE: f32 = 1.8;
/// Barred cells round the window, so that no step needs a bounds check.
const BORDER: i32 = 2;
const NOT_REACHED: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub height_m: f32,
    /// Extra cost for each cell of road here, where a cell of level road costs 1.
    pub toll: f32,
    /// A bit for each of the steps from here that a road already takes.
    pub roads: u16,
}

impl Spot {
    pub const BARRED: Spot = Spot { height_m: 0.0, toll: f32::INFINITY, roads: 0 };
}

/// The bit of [`Spot::roads`] for a step.
pub(super) fn road_bit(step: IVec2) -> u16 {
    STEPS.iter().position(|&known| known == (step.x, step.y)).map_or(0, |k| 1 << k)
}

/// A box of cells to search in. It may reach over the seam of a wrapping map.
pub(super) struct Window {
    corner: IVec2,
    width: i32,
    spots: Vec<Spot>,
}

impl Window {
    /// All barred, from one corner to the other.
    pub fn new(low: IVec2, high: IVec2) -> Self {
        let size = high - low + 1 + 2 * BORDER;
        Self { corner: low - BORDER, width: size.x, spots: vec![Spot::BARRED; (size.x * size.y) as usize] }
    }

    pub fn spot(&mut self, cell: IVec2) -> &mut Spot {
        let index = self.index(cell);
        &mut self.spots[index]
    }

    fn index(&self, cell: IVec2) -> usize {
        (cell.x - self.corner.x + (cell.y - self.corner.y) * self.width) as usize
    }

    fn cell(&self, index: usize) -> IVec2 {
        self.corner + IVec2::new(index as i32 % self.width, index as i32 / self.width)
    }

    /// The cells from one to another, or `None` if the way is barred. `climb_m` is the rise over one cell at the wanted grade.
    pub fn route(&self, job: &Job, from: IVec2, to: IVec2, climb_m: f32) -> Result<Option<Vec<IVec2>>> {
        let offset = |x: i32, y: i32| (x + y * self.width) as isize;
        let moves = STEPS.map(|(x, y)| {
            // The two cells that a slanting step passes between, so that it cannot slip over a river or a strait.
            let passed = match (x.abs(), y.abs()) {
                (2, _) => [offset(x / 2, 0), offset(x / 2, y)],
                (_, 2) => [offset(0, y / 2), offset(x, y / 2)],
                (1, 1) => [offset(x, 0), offset(0, y)],
                _ => [offset(x, y); 2],
            };
            (offset(x, y), passed, ((x * x + y * y) as f32).sqrt())
        });
        let (start, goal) = (self.index(from), self.index(to));
        // A cell that is settled has a cost below any other, so that nothing replaces the way to it.
        let mut costs = vec![f32::INFINITY; self.spots.len()];
        let mut arrivals = vec![NOT_REACHED; self.spots.len()];
        let mut open = BinaryHeap::from([Reverse(start as u64)]);
        costs[start] = 0.0;
        while let Some(Reverse(entry)) = open.pop() {
            let index = entry as u32 as usize;
            if index == goal {
                let back = |&index: &usize| {
                    moves.get(usize::from(arrivals[index])).map(|step| index.wrapping_add_signed(-step.0))
                };
                let mut cells: Vec<IVec2> =
                    std::iter::successors(Some(goal), back).map(|index| self.cell(index)).collect();
                cells.reverse();
                return Ok(Some(cells));
            }
            let cost = std::mem::replace(&mut costs[index], -1.0);
            if cost < 0.0 {
                continue;
            }
            job.check()?;
            let (here, arrival, ahead) = (self.spots[index], usize::from(arrivals[index]), to - self.cell(index));
            for (k, &(step, passed, length)) in moves.iter().enumerate() {
                let next = index.wrapping_add_signed(step);
                if costs[next] <= cost || self.spots[next].toll.is_infinite() {
                    continue;
                }
                let there = self.spots[next];
                let step_cost = if here.roads & (1 << k) != 0 {
                    REUSE * length
                } else {
                    let [a, b] = passed.map(|step| self.spots[index.wrapping_add_signed(step)].toll);
                    let grade = (there.height_m - here.height_m).abs() / (length * climb_m);
                    let excess = (grade - 1.0).max(0.0);
                    let turn = if arrival < STEPS.len() {
                        TURN_COSTS[k.abs_diff(arrival).min(16 - k.abs_diff(arrival))]
                    } else {
                        0.0
                    };
                    turn + length
                        * (1.0 + 2.0 * grade * grade + 12.0 * excess * excess + 0.5 * there.toll + 0.25 * (a + b))
                };
                if cost + step_cost < costs[next] {
                    (costs[next], arrivals[next]) = (cost + step_cost, k as u8);
                    let estimate = costs[next] + HASTE * (ahead - IVec2::from(STEPS[k])).as_vec2().length();
                    // The bits of numbers that are not negative sort as the numbers do.
                    open.push(Reverse(u64::from(estimate.to_bits()) << 32 | next as u64));
                }
            }
        }
        Ok(None)
    }
}

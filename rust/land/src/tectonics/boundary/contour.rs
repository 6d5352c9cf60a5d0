//! Follows the cell edges between two plates from corner to corner, visiting each edge once.

use glam::{DVec2, IVec2};
use landforge_grid::{Grid, Job, Result};

/// One unbroken contact, in cells, with plate `b` on the right as a map is drawn.
pub struct Contour {
    pub a: u8,
    pub b: u8,
    /// One more than there are edges. X is unwrapped.
    pub corners: Vec<DVec2>,
    pub closed: bool,
}

/// A directed side of a cell.
#[derive(Clone, Copy)]
struct Edge {
    from: IVec2,
    step: IVec2,
}

impl Edge {
    fn to(self) -> IVec2 {
        self.from + self.step
    }

    fn reversed(self) -> Self {
        Self { from: self.to(), step: -self.step }
    }

    /// The plates on the left and on the right, or `None` beyond the first and last rows.
    fn sides(self, owner: &Grid<u8>) -> Option<(u8, u8)> {
        let plate = |side: IVec2| {
            let cell: IVec2 = (self.from + self.to() + side) >> 1;
            ((cell.y as usize) < owner.shape().height).then(|| owner.at(cell.x as isize, cell.y as isize))
        };
        plate(-self.step.perp()).zip(plate(self.step.perp()))
    }

    /// The next edge between the same two plates. At a chequered corner the higher id's cells stay connected.
    fn next(self, owner: &Grid<u8>, (left, right): (u8, u8)) -> Option<Self> {
        let round_lower_id = if left > right { self.step.perp() } else { -self.step.perp() };
        let turns = [round_lower_id, self.step, -round_lower_id].map(|step| Self { from: self.to(), step });
        turns.into_iter().find(|edge| edge.sides(owner) == Some((left, right)))
    }

    /// Marks this edge in the cell whose north or west side it is, and says whether it was unmarked.
    fn claim(self, seen: &mut Grid<u8>) -> bool {
        let cell = self.from.min(self.to());
        let at = (seen.shape().column(cell.x as isize), cell.y as usize);
        let bit = if self.step.x == 0 { 1 } else { 2 };
        let before = seen[at];
        seen[at] |= bit;
        before & bit == 0
    }
}

/// Every contact, in order of `(a, b)` and then of its first cell.
pub fn follow_all(job: &Job, owner: &Grid<u8>) -> Result<Vec<Contour>> {
    let mut seen = Grid::zeroed(owner.shape())?;
    let mut contours = Vec::new();
    for y in 0..owner.shape().height {
        job.check()?;
        let north = owner.row(y.saturating_sub(1));
        let mut west = owner.at(-1, y as isize);
        for (x, &here) in owner.row(y).iter().enumerate() {
            let from = IVec2::new(x as i32, y as i32);
            for (other, edge) in
                [(north[x], Edge { from, step: IVec2::X }), (west, Edge { from, step: IVec2::Y }.reversed())]
            {
                if other != here && edge.claim(&mut seen) {
                    let first = if other < here { edge } else { edge.reversed() };
                    contours.push(follow(owner, &mut seen, first, (other.min(here), other.max(here))));
                }
            }
            west = here;
        }
    }
    contours.sort_by_key(|contour| (contour.a, contour.b));
    Ok(contours)
}

fn follow(owner: &Grid<u8>, seen: &mut Grid<u8>, first: Edge, (a, b): (u8, u8)) -> Contour {
    let mut walk = |mut edge: Edge, sides| {
        let mut corners = vec![edge.to().as_dvec2()];
        while let Some(next) = edge.next(owner, sides) {
            if !next.claim(seen) {
                return (corners, true);
            }
            corners.push(next.to().as_dvec2());
            edge = next;
        }
        (corners, false)
    };
    let (ahead, closed) = walk(first, (a, b));
    let (mut corners, _) = walk(first.reversed(), (b, a));
    corners.reverse();
    corners.extend(ahead);
    Contour { a, b, corners, closed }
}

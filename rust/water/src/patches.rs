//! Connected sets of vertices, found from runs along the rows so that a large one costs little.

use std::ops::Range;

use landforge_grid::{Grid, Job, Result};

/// Vertices that touch by a side or a corner, as ranges of indices in reading order.
#[derive(Debug, Default)]
pub struct Patch(Vec<Range<usize>>);

impl Patch {
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.0.iter().cloned().flatten()
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Range::len).sum()
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0.get(self.0.partition_point(|run| run.end <= cell)).is_some_and(|run| run.contains(&cell))
    }

    pub fn first(&self) -> usize {
        self.0[0].start
    }
}

/// The patches of vertices for which `inside(index, value)` holds, in order of their first vertices.
pub fn find(job: &Job, grid: &Grid<f32>, inside: impl Fn(usize, f32) -> bool + Sync) -> Result<Vec<Patch>> {
    let shape = grid.shape();
    let rows = grid.per_row(job, |y, row| {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for x in (0..row.len()).filter(|&x| inside(shape.index(x, y), row[x])) {
            match runs.last_mut() {
                Some(run) if run.end == x => run.end += 1,
                _ => runs.push(x..x + 1),
            }
        }
        runs
    })?;

    let mut sets = Sets(Vec::new());
    let mut above: &[Range<usize>] = &[];
    for runs in &rows {
        job.check()?;
        let (first, first_above) = (sets.0.len(), sets.0.len() - above.len());
        sets.0.extend(first..first + runs.len());
        let (mut i, mut j) = (0, 0);
        while i < runs.len() && j < above.len() {
            if runs[i].start <= above[j].end && above[j].start <= runs[i].end {
                sets.join(first + i, first_above + j);
            }
            if runs[i].end < above[j].end { i += 1 } else { j += 1 }
        }
        if shape.wrap_x {
            let (own, above) = ((runs.as_slice(), first), (above, first_above));
            for ((west, west_first), (east, east_first)) in [(own, own), (own, above), (above, own)] {
                if west.first().is_some_and(|run| run.start == 0)
                    && east.last().is_some_and(|run| run.end == shape.width)
                {
                    sets.join(west_first, east_first + east.len() - 1);
                }
            }
        }
        above = runs;
    }

    let (mut patches, mut numbers) = (Vec::<Patch>::new(), Vec::new());
    for (y, runs) in rows.iter().enumerate() {
        job.check()?;
        for run in runs {
            let number = numbers.get(sets.root(numbers.len())).copied().unwrap_or_else(|| {
                patches.push(Patch::default());
                patches.len() - 1
            });
            numbers.push(number);
            patches[number].0.push(shape.index(run.start, y)..shape.index(run.end, y));
        }
    }
    Ok(patches)
}

/// Disjoint sets, each named by its lowest member.
struct Sets(Vec<usize>);

impl Sets {
    fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
    }
}

//! Each pit's basin, and the passes by which all of them reach a fixed cell (Cordonnier, Bovy and Braun 2019).
//!
//! Each strip labels and joins its own basins. Only the groups whose lowest way out leaves their strip are joined
//! afterwards, on one thread, and they are few.

use std::f32::consts::SQRT_2;

use rayon::prelude::*;

use super::receivers::{Row, WALL};
use super::spanning::{Groups, OUTLET, Pass, Passes, Spill};
use super::stencil::{Code, NOWHERE, Steps, Window, direction, redirected};
use super::strips::Strips;
use crate::{Error, Grid, Job, NEIGHBOURS, Result, Shape};

/// The basins of one strip.
struct Local {
    groups: Groups,
    /// Each basin's group.
    numbers: Vec<u32>,
    group_count: u32,
    /// Between groups.
    passes: Vec<Pass>,
}

pub(super) struct Basins {
    strips: Strips,
    locals: Vec<Local>,
    /// What each strip adds to the number of a group, other than the outlet's, to make it unique.
    offsets: Vec<u32>,
    whole: Groups,
    group_count: u32,
}

impl Basins {
    /// Writes each cell's basin within its strip to `labels`, and its way down to that basin's pit to `codes`.
    pub fn find(
        job: &Job,
        height: &Grid<f32>,
        fixed: &Grid<bool>,
        codes: &mut [Code],
        labels: &mut [u32],
    ) -> Result<Self> {
        let shape = height.shape();
        let (strips, steps) = (Strips::new(shape), Steps::new(shape));
        let parts = codes.par_chunks_mut(strips.cells_each()).zip(labels.par_chunks_mut(strips.cells_each()));
        let locals = parts.enumerate().map(|(strip, (codes, labels))| {
            job.vectorised(
                #[inline(always)]
                || {
                    let mut window = Window::new(height.values(), shape, strips.rows(strip), WALL);
                    for (y, codes) in strips.rows(strip).zip(codes.chunks_mut(shape.width)) {
                        Row::new(height, fixed, y, window.around(y))?.steepest(codes, |_| SQRT_2);
                    }
                    let count = label(&steps, codes, &fixed.values()[strips.cells(strip)], labels);
                    job.check()?;
                    Local::join(job, height, strips, strip, labels, count)
                },
            )
        });
        let locals: Vec<Local> = locals.collect::<Result<_>>()?;

        let mut group_count = 1;
        let offset = |local: &Local| {
            group_count += local.group_count - 1;
            group_count - local.group_count
        };
        let offsets: Vec<u32> = locals.iter().map(offset).collect();
        let unique = |strip: usize, group: u32| if group == OUTLET { OUTLET } else { group + offsets[strip] };
        let passes = locals.par_iter().enumerate().map(|(strip, local)| {
            let mut passes = Passes::new();
            for pass in &local.passes {
                let mut pass = *pass;
                pass.basins = pass.basins.map(|group| unique(strip, group));
                passes.add(pass);
            }
            if strip + 1 < strips.count() {
                let group = |strip: usize, cell: usize| unique(strip, locals[strip].numbers[labels[cell] as usize]);
                across(shape, strips.rows(strip).end - 1, |cell, neighbour, k| {
                    let groups = [group(strip, cell), group(strip + 1, neighbour)];
                    if groups[0] != groups[1] {
                        passes.add(Pass::new(height[cell].max(height[neighbour]), groups, cell, k));
                    }
                });
            }
            passes.list
        });
        let mut passes = passes.collect::<Vec<_>>().concat();
        let whole = Groups::join(job, &mut passes, vec![f32::INFINITY; group_count as usize])?;
        if whole.spills.len() + 1 < group_count as usize {
            return Err(Error::Invalid("water has nowhere to go: no cell is fixed as sea or as an outlet".into()));
        }
        Ok(Self { strips, locals, offsets, whole, group_count })
    }

    /// For each strip, the level to which each of its basins fills.
    pub fn levels(&self) -> Vec<Vec<f32>> {
        let mut of_groups = vec![f32::NEG_INFINITY; self.group_count as usize];
        self.whole.flood(&mut of_groups);
        let levels = |(local, &offset): (&Local, &u32)| {
            let level = |&group: &u32| of_groups[if group == OUTLET { 0 } else { (group + offset) as usize }];
            let mut levels: Vec<f32> = local.numbers.iter().map(level).collect();
            local.groups.flood(&mut levels);
            levels
        };
        self.locals.par_iter().zip(&self.offsets).map(levels).collect()
    }

    /// Turns round the paths from the passes down to the pits, after which every cell leads to a fixed one.
    pub fn connect(&self, steps: &Steps, codes: &mut [Code]) {
        let each = self.strips.cells_each();
        codes.par_chunks_mut(each).zip(&self.locals).enumerate().for_each(|(strip, (codes, local))| {
            local.groups.spills.iter().for_each(|spill| lead_over(spill, steps, codes, strip * each));
        });
        self.whole.spills.iter().for_each(|spill| lead_over(spill, steps, codes, 0));
    }

    /// The edge rows of a strip could not see beyond it. This gives them their steepest descent after all, wherever
    /// that lowers the filled surface and so cannot close a loop.
    pub fn mend_edges(&self, height: &Grid<f32>, fixed: &Grid<bool>, labels: &[u32], codes: &mut [Code]) -> Result<()> {
        let (shape, strips, levels) = (height.shape(), self.strips, self.levels());
        let steps = Steps::new(shape);
        codes.par_chunks_mut(strips.cells_each()).enumerate().try_for_each(|(strip, codes)| {
            let own = strips.cells(strip);
            let filled = |cell: usize| {
                let strip = strip + usize::from(cell >= own.end) - usize::from(cell < own.start);
                height[cell].max(levels[strip][labels[cell] as usize])
            };
            let (mut window, mut steepest) =
                (Window::new(height.values(), shape, 0..shape.height, WALL), vec![0; shape.width]);
            for y in [strips.rows(strip).start, strips.rows(strip).end - 1] {
                Row::new(height, fixed, y, window.around(y))?.steepest(&mut steepest, |_| SQRT_2);
                for (cell, &code) in (y * shape.width..).zip(&steepest) {
                    let kept = &mut codes[cell - own.start];
                    *kept = if filled(steps.follow(cell, code)) < filled(cell) { code } else { *kept };
                }
            }
            Ok(())
        })
    }
}

impl Local {
    #[inline(always)]
    fn join(job: &Job, height: &Grid<f32>, strips: Strips, strip: usize, labels: &[u32], count: u32) -> Result<Self> {
        let (shape, rows, first) = (height.shape(), strips.rows(strip), strips.cells(strip).start);
        let mut escapes = vec![f32::INFINITY; count as usize];
        let mut escape = |inside: usize, outside: usize| {
            let lowest = &mut escapes[labels[inside - first] as usize];
            *lowest = lowest.min(height[inside].max(height[outside]));
        };
        if rows.start > 0 {
            across(shape, rows.start - 1, |cell, neighbour, _| escape(neighbour, cell));
        }
        if rows.end < shape.height {
            across(shape, rows.end - 1, |cell, neighbour, _| escape(cell, neighbour));
        }
        let mut passes = passes_within(shape, &height.values()[strips.cells(strip)], labels, first);
        let groups = Groups::join(job, &mut passes, escapes)?;
        let (numbers, group_count) = groups.numbered();
        passes.iter_mut().for_each(|pass| pass.basins = pass.basins.map(|basin| numbers[basin as usize]));
        passes.shrink_to_fit();
        Ok(Self { groups, numbers, group_count, passes })
    }
}

/// Numbers the pits of a strip from 1, labels each cell with its pit or as [`OUTLET`], and returns the count of labels.
#[inline(always)]
fn label(steps: &Steps, codes: &[Code], fixed: &[bool], labels: &mut [u32]) -> u32 {
    // Until the end, each cell points to one further down its path. Each sweep at least halves every path.
    for (cell, (label, &code)) in labels.iter_mut().zip(codes).enumerate() {
        *label = steps.follow(cell, code) as u32;
    }
    for cell in 0..labels.len() {
        labels[cell] = labels[labels[cell] as usize];
    }
    for cell in (0..labels.len()).rev() {
        labels[cell] = labels[labels[cell] as usize];
    }
    for cell in 0..labels.len() {
        let mut end = labels[labels[cell] as usize];
        while labels[end as usize] != end {
            let further = labels[labels[end as usize] as usize];
            labels[end as usize] = further;
            end = further;
        }
        labels[cell] = end;
    }
    let (mut numbers, mut count) = (vec![OUTLET; labels.len()], 1);
    for ((number, &code), &fixed) in numbers.iter_mut().zip(codes).zip(fixed) {
        *number = if fixed { OUTLET } else { count };
        count += u32::from((direction(code) == NOWHERE) & !fixed);
    }
    labels.iter_mut().for_each(|label| *label = numbers[*label as usize]);
    count
}

/// The passes between the basins of a strip whose first cell is `first`.
#[inline(always)]
fn passes_within(shape: Shape, heights: &[f32], labels: &[u32], first: usize) -> Vec<Pass> {
    let (width, rows) = (shape.width, labels.len() / shape.width);
    let mut passes = Passes::new();
    let mut add = |cell: usize, neighbour: usize, k: usize| {
        let height = if heights[cell] > heights[neighbour] { heights[cell] } else { heights[neighbour] };
        passes.add(Pass::new(height, [labels[cell], labels[neighbour]], first + cell, k));
    };
    for y in 0..rows {
        for (k, &(dx, dy)) in NEIGHBOURS.iter().enumerate().take(if y + 1 < rows { 8 } else { 5 }).skip(4) {
            let step = (dy * width as isize + dx) as usize;
            let inner = y * width + usize::from(dx < 0)..(y + 1) * width - usize::from(dx > 0);
            for start in inner.clone().step_by(64) {
                let len = (inner.end - start).min(64);
                let pairs = labels[start..][..len].iter().zip(&labels[start + step..][..len]);
                let mut differing =
                    pairs.enumerate().fold(0, |bits, (place, (a, b))| bits | u64::from(a != b) << place);
                while differing != 0 {
                    let cell = start + differing.trailing_zeros() as usize;
                    add(cell, cell + step, k);
                    differing &= differing - 1;
                }
            }
            if shape.wrap_x && dx != 0 {
                let (from, to) = if dx < 0 { (0, width - 1) } else { (width - 1, 0) };
                let (cell, neighbour) = (y * width + from, (y + dy as usize) * width + to);
                if labels[cell] != labels[neighbour] {
                    add(cell, neighbour, k);
                }
            }
        }
    }
    passes.list
}

/// Calls `visit(cell, neighbour, direction)` for each link from row `y` to the next.
#[inline(always)]
fn across(shape: Shape, y: usize, mut visit: impl FnMut(usize, usize, usize)) {
    for x in 0..shape.width {
        for (k, &step) in NEIGHBOURS.iter().enumerate().skip(5) {
            if let Some(neighbour) = shape.offset(x, y, step) {
                visit(shape.index(x, y), neighbour, k);
            }
        }
    }
}

/// Makes the pit of a spilling group drain up to its pass and over it. `codes` starts at cell `first`.
fn lead_over(spill: &Spill, steps: &Steps, codes: &mut [Code], first: usize) {
    let (mut cell, mut heading) = (spill.pass.cell() - first, spill.pass.direction());
    if !spill.forward {
        (cell, heading) = (steps.neighbour(cell, codes[cell], heading.into()), 7 - heading);
    }
    loop {
        let old = codes[cell];
        codes[cell] = redirected(old, heading);
        if direction(old) == NOWHERE {
            return;
        }
        (cell, heading) = (steps.follow(cell, old), 7 - direction(old));
    }
}

//! An order of the cells in which each comes before its receivers (Kahn 1962), found and walked in parallel.
//!
//! Even and odd strips take turns. In its turn a strip lists every cell whose donors are all listed, which may free
//! cells in the edge rows of its neighbours. The first few turns cover the hillslopes; the rest follow the rivers.

use std::ops::Range;

use rayon::prelude::*;

use super::network::zeroed;
use super::receivers::cut;
use super::stencil::{Code, NOWHERE, Steps, Window, direction};
use super::strips::{Strips, parts};
use crate::{Job, Result, Shape};

/// Added to a count of waiting donors so that it never reaches zero: for good, or while a neighbouring strip works.
const CLOSED: u8 = 0x80;
const FOREIGN: u8 = 0x40;

/// A strip's first turn starts from this many columns at a time, so that a walk in its order stays in the cache.
const BLOCK_COLUMNS: usize = 128;

/// A turn with fewer cells than this is over before another thread could wake.
const MIN_PARALLEL_CELLS: usize = 1024;

/// The cells that one strip listed in one turn.
pub(super) struct Run {
    pub strip: usize,
    listed: Range<usize>,
}

pub(super) struct Order {
    shape: Shape,
    strips: Strips,
    /// For each strip, its cells that have a receiver, as indices into its reach, and one place to spare.
    cells: Vec<u32>,
    waiting: Vec<u8>,
    turns: Vec<Vec<Run>>,
}

impl Order {
    pub fn new(shape: Shape, strips: Strips) -> Result<Self> {
        let (cells, waiting) = (zeroed(shape.cells() + strips.count())?, zeroed(shape.cells())?);
        Ok(Self { shape, strips, cells, waiting, turns: Vec::new() })
    }

    pub fn clear(&mut self) {
        self.turns.clear();
    }

    /// Lends the list's memory, a word for each cell.
    pub fn scratch(&mut self) -> &mut [u32] {
        self.clear();
        &mut self.cells[..self.shape.cells()]
    }

    /// Each turn's runs, headwaters first. The runs of one turn have no cell and no neighbour in common.
    pub fn turns(&self) -> &[Vec<Run>] {
        &self.turns
    }

    pub fn cells(&self, run: &Run) -> &[u32] {
        &self.cells[self.room(run.strip)][run.listed.clone()]
    }

    /// How many runs of a turn to keep on one thread.
    pub fn runs_per_task(turn: &[Run]) -> usize {
        if turn.iter().map(|run| run.listed.len()).sum::<usize>() < MIN_PARALLEL_CELLS { turn.len() } else { 1 }
    }

    fn room(&self, strip: usize) -> Range<usize> {
        let cells = self.strips.cells(strip);
        cells.start + strip..cells.end + strip + 1
    }

    /// `masks` has a bit for each receiver of a cell; without it, each cell has the one that its code names.
    pub fn sort(&mut self, job: &Job, steps: &Steps, codes: &[Code], masks: Option<&[u8]>) -> Result<()> {
        self.clear();
        self.count_donors(job, codes, masks)?;
        let (strips, width) = (self.strips, self.shape.width);
        let mut listed = vec![0; strips.count()];
        let mut due = vec![true; strips.count()];
        let mut turns: Vec<Vec<Run>> = Vec::new();
        for turn in 0.. {
            let active: Vec<usize> = (turn % 2..strips.count()).step_by(2).filter(|&strip| due[strip]).collect();
            if active.is_empty() && turn > 0 {
                break;
            }
            let rooms: Vec<_> = active.iter().map(|&strip| self.room(strip)).collect();
            let lists = parts(&mut self.cells, rooms.into_iter());
            let waiting = parts(&mut self.waiting, active.iter().map(|&strip| strips.reach(strip)));
            let runs_per_task = turns.last().filter(|_| turn > 1).map_or(1, |last| Self::runs_per_task(last)).max(1);
            let take_turn = |(&strip, list, waiting): (&usize, &mut [u32], &mut [u8])| {
                job.check()?;
                let (reach, own) = (strips.reach(strip), strips.cells(strip));
                let own = own.start - reach.start..own.end - reach.start;
                let masks = masks.map(|masks| &masks[reach.clone()]);
                let mut queue = Queue { steps, codes: &codes[reach], masks, waiting, list, len: listed[strip] };
                let freed = job.vectorised(
                    #[inline(always)]
                    || queue.take_turn(own, width, turn < 2),
                );
                Ok((Run { strip, listed: listed[strip]..queue.len }, freed))
            };
            let outcomes = (&active, lists, waiting).into_par_iter().with_min_len(runs_per_task).map(take_turn);
            let outcomes: Vec<(Run, [bool; 2])> = outcomes.collect::<Result<_>>()?;
            for (run, [north, south]) in &outcomes {
                (listed[run.strip], due[run.strip]) = (run.listed.end, false);
                if *north {
                    due[run.strip - 1] = true;
                }
                if *south {
                    due[run.strip + 1] = true;
                }
            }
            turns.push(outcomes.into_iter().map(|(run, _)| run).collect());
        }
        self.turns = turns;
        Ok(())
    }

    fn count_donors(&mut self, job: &Job, codes: &[Code], masks: Option<&[u8]>) -> Result<()> {
        let (shape, strips) = (self.shape, self.strips);
        self.waiting.par_chunks_mut(strips.cells_each()).enumerate().try_for_each(|(strip, waiting)| {
            let (links, wall) = masks.map_or((codes, NOWHERE), |masks| (masks, 0));
            let mut window = Window::new(links, shape, 0..shape.height, wall);
            for (y, waiting) in strips.rows(strip).zip(waiting.chunks_mut(shape.width)) {
                let codes = &codes[y * shape.width..];
                job.vectorised(
                    #[inline(always)]
                    || match masks {
                        Some(_) => count(waiting, codes, window.around(y), |mask, k| mask & 1 << k != 0),
                        None => count(waiting, codes, window.around(y), |code, k| direction(code) == k),
                    },
                );
            }
            job.check()
        })
    }
}

#[inline(always)]
fn count(waiting: &mut [u8], codes: &[Code], around: [&[u8]; 8], sends: impl Fn(u8, u8) -> bool) {
    let (codes, around) = (&codes[..waiting.len()], cut(around, waiting.len()));
    for x in 0..waiting.len() {
        let start = if direction(codes[x]) == NOWHERE { CLOSED } else { 0 };
        waiting[x] = (0..8).fold(start, |sum: u8, k| sum.wrapping_add(u8::from(sends(around[k][x], 7 - k as u8))));
    }
}

/// One strip's list while it grows. Indices count from the start of the strip's reach.
struct Queue<'a> {
    steps: &'a Steps,
    codes: &'a [Code],
    masks: Option<&'a [u8]>,
    waiting: &'a mut [u8],
    list: &'a mut [u32],
    len: usize,
}

impl Queue<'_> {
    /// Says whether the strips to the north and to the south now have cells to list.
    #[inline(always)]
    fn take_turn(&mut self, own: Range<usize>, width: usize, first: bool) -> [bool; 2] {
        let margins = [0..own.start, own.end..self.waiting.len()];
        self.toggle_foreign(&margins);
        if first {
            for west in (0..width).step_by(BLOCK_COLUMNS) {
                let start = self.len;
                for row in own.clone().step_by(width) {
                    self.list_free(row + west..row + (west + BLOCK_COLUMNS).min(width));
                }
                self.release_from(start);
            }
        } else {
            let start = self.len;
            let last_row = (own.end - width).max(own.start + width);
            for row in [own.start..own.start + width, last_row..own.end] {
                for from in row.clone().step_by(32) {
                    let cells = from..(from + 32).min(row.end);
                    if any_free(&self.waiting[cells.clone()]) {
                        self.list_free(cells);
                    }
                }
            }
            self.release_from(start);
        }
        self.toggle_foreign(&margins);
        let [north, south] = margins;
        [any_free(&self.waiting[north]), any_free(&self.waiting[south])]
    }

    #[inline(always)]
    fn toggle_foreign(&mut self, margins: &[Range<usize>; 2]) {
        for margin in margins {
            self.waiting[margin.clone()].iter_mut().for_each(|count| *count ^= FOREIGN);
        }
    }

    /// Here and below, a cell is written to the list before it is known to belong there, which needs no branch.
    #[inline(always)]
    fn list_free(&mut self, cells: Range<usize>) {
        let mut len = self.len;
        for (cell, &count) in cells.clone().zip(&self.waiting[cells]) {
            self.list[len] = cell as u32;
            len += usize::from(count == 0);
        }
        self.len = len;
    }

    /// Tells the receivers of each cell listed from `next` on, and lists those that have heard from all their donors.
    #[inline(always)]
    fn release_from(&mut self, mut next: usize) {
        let (steps, codes, list, mut len) = (self.steps, self.codes, &mut *self.list, self.len);
        let waiting = &mut self.waiting[..codes.len()];
        if let Some(masks) = self.masks {
            while next < len {
                let cell = list[next] as usize;
                let (code, mask) = (codes[cell], masks[cell]);
                waiting[cell] = CLOSED;
                for k in 0..8 {
                    let (neighbour, sent) = (steps.neighbour(cell, code, k), mask >> k & 1);
                    let left = waiting[neighbour].wrapping_sub(sent);
                    waiting[neighbour] = left;
                    list[len] = neighbour as u32;
                    len += usize::from(left < sent); // Sent to, and now at zero.
                }
                next += 1;
            }
        } else {
            while next < len {
                let cell = list[next] as usize;
                let receiver = steps.follow(cell, codes[cell]);
                waiting[cell] = CLOSED;
                let left = waiting[receiver].wrapping_sub(1);
                waiting[receiver] = left;
                list[len] = receiver as u32;
                len += usize::from(left == 0);
                next += 1;
            }
        }
        self.len = len;
    }
}

#[inline(always)]
fn any_free(waiting: &[u8]) -> bool {
    waiting.iter().fold(u8::MAX, |least, &count| least.min(count)) == 0
}

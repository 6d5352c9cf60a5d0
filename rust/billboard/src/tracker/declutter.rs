//! Chooses the labels that fit: in order of priority, each takes its place on a bitmap of the screen if that is free.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::block::scramble;
use super::memory::{Memory, reserve};
use crate::Icon;

/// The bitmap's most cells along a side.
const SIDE: usize = 1024;
const MIN_CELL_PX: f32 = 2.0;
/// The extra room that a new label needs. It is more than rounding to cells can take away again.
const NEWCOMER_MARGIN_CELLS: f32 = 3.0;
const WAIT_CALLS: u8 = 30;

/// A label's box. One without area, or not finite, is never shown.
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct Label {
    /// From the icon's centre to the box's top left corner.
    pub offset_px: [f32; 2],
    pub size_px: [f32; 2],
    /// The higher wins.
    pub priority: i32,
}

#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Pod, Zeroable)]
pub struct Rect {
    pub min_px: [f32; 2],
    pub max_px: [f32; 2],
}

/// Sorts into the order of placing. Equals go by their ids, so the order of the contacts does not matter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    rank: Reverse<i64>,
    index: u32,
}

#[derive(Debug)]
pub(super) struct Declutter {
    candidates: Vec<Candidate>,
    taken: Bitmap,
}

impl Declutter {
    pub fn new() -> Self {
        Self {
            candidates: Vec::new(),
            taken: Bitmap { rows: vec![[0; SIDE / 64]; SIDE], cell_px: 1.0, size: Vec2::ONE },
        }
    }

    pub fn reserve(&mut self, contacts: usize) -> Option<()> {
        reserve(&mut self.candidates, contacts)
    }

    pub fn run(
        &mut self,
        memory: &mut Memory,
        viewport_px: Vec2,
        labels: &[Label],
        keep_out: &[Rect],
        icons: &mut [Icon],
    ) {
        self.taken.clear(viewport_px);
        for rect in keep_out {
            self.taken.fill(rect.min_px.into(), rect.max_px.into());
        }
        let margin_px = NEWCOMER_MARGIN_CELLS * self.taken.cell_px;
        let corners = |icon: &Icon, label: &Label| {
            let min = Vec2::from(icon.screen_px) + Vec2::from(label.offset_px);
            (min, min + Vec2::from(label.size_px))
        };

        self.candidates.clear();
        for (index, (icon, label)) in icons.iter_mut().zip(labels).enumerate() {
            icon.flags &= !Icon::LABELLED;
            let tie_break = scramble(memory.id(index)) >> 1;
            let notes = memory.notes(index);
            let was_showing = std::mem::take(&mut notes.labelled);
            let may_show = was_showing || notes.label_wait == 0;
            notes.label_wait = if was_showing { WAIT_CALLS } else { notes.label_wait.saturating_sub(1) };

            let (min, max) = corners(icon, label);
            let border = Vec2::splat(if was_showing { 0.0 } else { margin_px });
            let fits = min.cmplt(max).all() && min.cmpge(border).all() && max.cmple(viewport_px - border).all();
            if icon.has(Icon::VISIBLE) && may_show && fits {
                let rank = i64::from(label.priority) << 32 | i64::from(was_showing) << 31 | i64::from(tie_break);
                self.candidates.push(Candidate { rank: Reverse(rank), index: index as u32 });
            }
        }

        self.candidates.sort_unstable();
        for &Candidate { rank, index } in &self.candidates {
            let index = index as usize;
            let (min, max) = corners(&icons[index], &labels[index]);
            let room_px = if rank.0 & 1 << 31 == 0 { margin_px } else { 0.0 };
            if self.taken.is_free(min - room_px, max + room_px) {
                self.taken.fill(min, max);
                memory.notes(index).labelled = true;
                icons[index].flags |= Icon::LABELLED;
            }
        }
    }
}

#[derive(Debug)]
struct Bitmap {
    rows: Vec<[u64; SIDE / 64]>,
    cell_px: f32,
    /// In cells.
    size: Vec2,
}

impl Bitmap {
    fn clear(&mut self, viewport_px: Vec2) {
        self.cell_px = MIN_CELL_PX.max(viewport_px.max_element() / SIDE as f32);
        self.size = (viewport_px / self.cell_px).ceil().min(Vec2::splat(SIDE as f32));
        self.rows[..self.size.y as usize].fill([0; SIDE / 64]);
    }

    /// The rows that a rectangle touches, and the bits that it covers in each word of a row.
    fn cover(&self, min: Vec2, max: Vec2) -> (std::ops::Range<usize>, impl Iterator<Item = (usize, u64)> + use<>) {
        let cell = |px: Vec2| (px / self.cell_px).as_uvec2();
        let (first, end) = match min.cmplt(max).all() && max.cmpgt(Vec2::ZERO).all() {
            true => (cell(min), cell(max).saturating_add(UVec2::ONE).min(self.size.as_uvec2())),
            false => (UVec2::ZERO, UVec2::ZERO),
        };
        let first = first.min(end);
        let below = |column: u32, word: u32| !u64::MAX.unbounded_shl(column.saturating_sub(word * 64));
        let words = (first.x / 64..end.x.div_ceil(64))
            .map(move |word| (word as usize, below(end.x, word) & !below(first.x, word)));
        (first.y as usize..end.y as usize, words)
    }

    fn is_free(&self, min: Vec2, max: Vec2) -> bool {
        let (rows, mut words) = self.cover(min, max);
        words.all(|(word, bits)| self.rows[rows.clone()].iter().fold(0, |taken, row| taken | row[word]) & bits == 0)
    }

    fn fill(&mut self, min: Vec2, max: Vec2) {
        let (rows, words) = self.cover(min, max);
        for (word, bits) in words {
            for row in &mut self.rows[rows.clone()] {
                row[word] |= bits;
            }
        }
    }
}

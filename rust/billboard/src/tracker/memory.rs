//! What a tracker remembers of each contact, stored in the order of the latest frame.
//!
//! While a frame lists the same ids in the same order, the records are updated where they lie. Otherwise the
//! records that are out of place are set aside and handed out again: in order as far as that works, then by hash. If
//! many move frame after frame, the records are kept in a [`Table`] as well, until the order settles.

use super::block::{Block, LANES, Notes, scramble};
use super::table::Table;
use crate::Contact;

/// One lane of a [`Block`], gathered so that fetching it touches one cache line.
#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
struct Record {
    id: u64,
    rotation_rad: f32,
    direction: [f32; 3],
    notes: Notes,
    claimed: bool,
}

impl Record {
    fn new(id: u64) -> Record {
        Record { id, rotation_rad: f32::NAN, direction: [0.0; 3], notes: Notes::default(), claimed: false }
    }
}

#[derive(Debug, Default)]
pub(super) struct Memory {
    blocks: Vec<Block>,
    len: usize,
    aside: Vec<Record>,
    /// The indices of the contacts that are still without their records.
    waiting: Vec<u32>,
    /// An open-addressed table of indices into `aside`.
    by_id: Vec<u32>,
    /// How many of this frame's contacts could not be given their records in order.
    hashed: usize,
    /// How many frames in a row have had many of those.
    shuffled_frames: u8,
    table: Table,
}

const VACANT: u32 = u32::MAX;
/// How many neighbours may have left before their successor is looked for by hash.
const LOOK_AHEAD: usize = 4;
/// With more than one contact in this many hashed, a frame costs more than it would through the table.
const SHUFFLED_ONE_IN: usize = 8;
/// The table is left when fewer than one in this many have moved.
const SETTLED_ONE_IN: usize = 16;
/// Filling the table does not pay for a single sort.
const SHUFFLED_FRAMES_BEFORE_TABLE: u8 = 2;

/// Makes room for `total` items, or says that there is none.
pub(super) fn reserve<T>(items: &mut Vec<T>, total: usize) -> Option<()> {
    items.try_reserve(total.saturating_sub(items.len())).ok()
}

impl Memory {
    pub fn reserve(&mut self, contacts: usize) -> Option<()> {
        if contacts > 1 << 28 {
            return None;
        }
        reserve(&mut self.blocks, contacts.div_ceil(LANES))?;
        reserve(&mut self.aside, contacts)?;
        reserve(&mut self.waiting, contacts)?;
        self.table.reserve(contacts)?;
        reserve(&mut self.by_id, table_size(contacts))
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn id(&self, index: usize) -> u64 {
        self.blocks[index / LANES].id[index % LANES]
    }

    #[inline]
    pub fn notes(&mut self, index: usize) -> &mut Notes {
        self.table.has_stale_notes = true;
        &mut self.blocks[index / LANES].notes[index % LANES]
    }

    #[inline(always)]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    #[inline(always)]
    pub fn block(&mut self, number: usize) -> &mut Block {
        &mut self.blocks[number]
    }

    fn uses_table(&self) -> bool {
        self.shuffled_frames == SHUFFLED_FRAMES_BEFORE_TABLE
    }

    pub fn begin_frame(&mut self, contacts: usize) {
        self.hashed = 0;
        if self.uses_table() {
            self.table.begin_frame(&self.blocks, self.len, contacts);
            self.blocks.resize(contacts.div_ceil(LANES), Block::NEW);
        }
    }

    /// While it is in use, each block takes its first two steps before [`Self::recall`].
    #[inline(always)]
    pub fn table(&mut self) -> Option<&mut Table> {
        self.uses_table().then_some(&mut self.table)
    }

    /// The records for block `number` of a frame's `contacts`, whose ids are `ids`. Blocks must be asked for in order.
    #[inline(always)]
    pub fn recall(&mut self, number: usize, ids: &[u64], contacts: &[Contact]) -> &mut Block {
        let first = number * LANES;
        if self.uses_table() {
            self.table.recall(number, ids, &mut self.blocks[number]);
        } else if first + ids.len() > self.len || self.blocks[number].id[..ids.len()] != *ids {
            self.rearrange(first, contacts);
        }
        &mut self.blocks[number]
    }

    /// Comes after the block that was recalled, with `count` contacts in it, has been updated.
    #[inline(always)]
    pub fn keep(&mut self, number: usize, count: usize) {
        if self.uses_table() {
            self.table.keep(number, &self.blocks[number], count);
        }
    }

    /// Forgets every contact that was not recalled.
    pub fn end_frame(&mut self, contacts: usize) {
        self.len = contacts;
        if !self.uses_table() {
            self.shuffled_frames = if self.hashed > contacts / SHUFFLED_ONE_IN { self.shuffled_frames + 1 } else { 0 };
        } else if self.table.moved() <= contacts / SETTLED_ONE_IN {
            self.shuffled_frames = 0;
            self.table.clear();
        }
    }

    /// Brings the records from `first` on into the order of `contacts`.
    fn rearrange(&mut self, first: usize, contacts: &[Contact]) {
        self.aside.clear();
        self.waiting.clear();
        for index in first..self.len.max(contacts.len()) {
            let old = (index < self.len).then(|| self.id(index));
            let new = contacts.get(index).map(|new| new.id);
            if old != new {
                if old.is_some() {
                    self.aside.push(read(&self.blocks, index));
                }
                if new.is_some() {
                    self.waiting.push(index as u32);
                }
            }
        }
        self.len = contacts.len();
        self.blocks.resize(self.len.div_ceil(LANES), Block::NEW);
        self.hand_out_in_order(contacts);
        self.hashed = self.waiting.len();
        self.hand_out_by_hash(contacts);
    }

    fn hand_out_in_order(&mut self, contacts: &[Contact]) {
        let mut next = 0;
        self.waiting.retain(|&index| {
            let id = contacts[index as usize].id;
            let mut ahead = next..self.aside.len().min(next + LOOK_AHEAD);
            let Some(found) = ahead.find(|&at| self.aside[at].id == id) else { return true };
            write(&mut self.blocks, index as usize, &self.aside[found]);
            self.aside[found].claimed = true;
            next = found + 1;
            false
        });
    }

    fn hand_out_by_hash(&mut self, contacts: &[Contact]) {
        self.aside.retain(|record| !record.claimed);
        self.by_id.clear();
        self.by_id.resize(table_size(self.aside.len()), VACANT);
        for index in 0..self.aside.len() {
            let slot = slot_of(&self.by_id, &self.aside, self.aside[index].id);
            self.by_id[slot] = index as u32;
        }
        for &index in &self.waiting {
            let id = contacts[index as usize].id;
            let known = self.aside.get(self.by_id[slot_of(&self.by_id, &self.aside, id)] as usize);
            write(&mut self.blocks, index as usize, known.unwrap_or(&Record::new(id)));
        }
    }
}

#[inline]
fn read(blocks: &[Block], index: usize) -> Record {
    let block = &blocks[index / LANES];
    let lane = index % LANES;
    let [x, y, z] = &block.direction;
    let rotation_rad = block.rotation_rad[lane];
    let notes = block.notes[lane];
    Record { rotation_rad, direction: [x[lane], y[lane], z[lane]], notes, ..Record::new(block.id[lane]) }
}

#[inline]
fn write(blocks: &mut [Block], index: usize, record: &Record) {
    let block = &mut blocks[index / LANES];
    let lane = index % LANES;
    let [x, y, z] = &mut block.direction;
    [x[lane], y[lane], z[lane]] = record.direction;
    block.id[lane] = record.id;
    block.rotation_rad[lane] = record.rotation_rad;
    block.notes[lane] = record.notes;
}

fn table_size(records: usize) -> usize {
    (records * 3).next_power_of_two()
}

/// The slot that holds an id, or the vacant one that would.
#[inline]
fn slot_of(table: &[u32], records: &[Record], id: u64) -> usize {
    let mut slot = scramble(id) as usize & (table.len() - 1);
    while table[slot] != VACANT && records[table[slot] as usize].id != id {
        slot = (slot + 1) & (table.len() - 1);
    }
    slot
}

//! The tracker's records by id, for contacts that come in another order every frame.
//!
//! A contact then costs two reads from places that the processor cannot foresee: a slot, and the record that it names.
//! So both stay where they are from frame to frame, are packed to stay in the cache, and are asked for ahead.

use super::block::{Block, LANES, Lanes, Notes, scramble};
use crate::Contact;

/// Under half of the slots are taken when a frame begins, and its newcomers take at most a third more.
const SLOTS_PER_CONTACT: usize = 3;

const VACANT: u32 = u32::MAX;

#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
struct Record {
    id: u64,
    rotation_rad: f32,
    direction: [f32; 3],
    /// The last frame that had this contact, and its index there.
    frame: u32,
    index: u32,
}

/// Open-addressed, with linear probing. It is empty while it is not in use.
#[derive(Debug)]
pub(super) struct Table {
    /// A record's number in the bits of `number_mask`, and part of its id's hash in the rest.
    slots: Vec<u32>,
    number_mask: u32,
    /// Those of contacts that have left stay until the table is refilled.
    records: Vec<Record>,
    frame: u32,
    /// In the last frame's order. They are not in the records, because they change between frames.
    notes: Vec<Lanes<Notes>>,
    /// Of the coming block.
    hashes: Lanes<u32>,
    /// Of the block in hand.
    numbers: Lanes<u32>,
    moved: usize,
}

impl Default for Table {
    fn default() -> Self {
        Self {
            slots: Vec::new(),
            number_mask: 0,
            records: Vec::new(),
            frame: 0,
            notes: Vec::new(),
            hashes: [0; LANES],
            numbers: [0; LANES],
            moved: 0,
        }
    }
}

impl Table {
    pub fn reserve(&mut self, contacts: usize) -> Option<()> {
        let slots = SLOTS_PER_CONTACT * contacts;
        self.slots.try_reserve(slots.saturating_sub(self.slots.len())).ok()?;
        self.records.try_reserve(slots.saturating_sub(self.records.len())).ok()?;
        self.notes.try_reserve(contacts.div_ceil(LANES).saturating_sub(self.notes.len())).ok()
    }

    pub fn clear(&mut self) {
        self.slots.clear();
    }

    /// How many of this frame's contacts are new, or have another index than in the last.
    pub fn moved(&self) -> usize {
        self.moved
    }

    /// `blocks` hold the `known` contacts of the last frame, and this one has `coming`.
    pub fn begin_frame(&mut self, blocks: &[Block], known: usize, coming: usize) {
        let is_crowded = self.slots.len() < SLOTS_PER_CONTACT * coming || 2 * self.records.len() >= self.slots.len();
        if is_crowded || self.frame == u32::MAX {
            self.refill(blocks, known, coming);
        }
        self.notes.clear();
        self.notes.extend(blocks.iter().map(|block| block.notes));
        self.frame += 1;
        self.moved = 0;
    }

    fn refill(&mut self, blocks: &[Block], known: usize, coming: usize) {
        // With spare slots where there is room for them, so that a slowly growing list does not refill each frame.
        let needed = SLOTS_PER_CONTACT * known.max(coming);
        let count = (needed + needed / 8).min(self.slots.capacity()).min(self.records.capacity());
        self.slots.clear();
        self.slots.resize(count, VACANT);
        // No record's number has all of these bits, so no taken slot looks vacant.
        self.number_mask = count.next_power_of_two() as u32 - 1;
        self.records.clear();
        // A new record has frame 0, which must never be the last one.
        self.frame = 1;
        for (first, block) in (0..known).step_by(LANES).zip(blocks) {
            let ids = &block.id[..LANES.min(known - first)];
            for (lane, &id) in ids.iter().enumerate() {
                self.numbers[lane] = self.find_or_add(id);
            }
            self.keep(first, block, ids.len());
        }
    }

    /// The first step for the block that `contacts` begin with: tells `prefetch` the slots that its ids start from.
    #[inline(always)]
    pub fn ask_for_slots(&mut self, contacts: &[Contact], prefetch: impl Fn(*const u8)) {
        for (lane, contact) in contacts.iter().enumerate().take(LANES) {
            self.hashes[lane] = scramble(contact.id);
            prefetch(self.slots.as_ptr().wrapping_add(self.first_place(self.hashes[lane])).cast());
        }
    }

    /// The second step: guesses the records by hash alone, and tells `prefetch` of them.
    #[inline(always)]
    pub fn ask_for_records(&mut self, count: usize, prefetch: impl Fn(*const u8)) {
        for lane in 0..count.min(LANES) {
            // Nearly every id is in one of its first three slots, and choosing among those needs no branch.
            let place = self.first_place(self.hashes[lane]);
            let tag = self.tag(self.hashes[lane]);
            let [first, second, third] = self.slots[place..].first_chunk().copied().unwrap_or([VACANT; 3]);
            self.numbers[lane] = (first ^ tag).min(second ^ tag).min(third ^ tag) & self.number_mask;
            prefetch(self.records.as_ptr().wrapping_add(self.numbers[lane] as usize).cast());
        }
    }

    /// The third step: fills a block, whose first contact has index `first` in this frame.
    #[inline(always)]
    pub fn recall(&mut self, first: usize, ids: &[u64], block: &mut Block) {
        block.id[..ids.len()].copy_from_slice(ids);
        let [x, y, z] = &mut block.direction;
        let mut stayed = 0;
        for (lane, &id) in ids.iter().enumerate().take(LANES) {
            if self.records.get(self.numbers[lane] as usize).is_none_or(|guess| guess.id != id) {
                self.numbers[lane] = self.find_or_add(id);
            }
        }
        for lane in 0..ids.len().min(LANES) {
            let record = &self.records[self.numbers[lane] as usize];
            if record.frame == self.frame - 1 {
                let index = record.index as usize;
                block.rotation_rad[lane] = record.rotation_rad;
                [x[lane], y[lane], z[lane]] = record.direction;
                block.notes[lane] = self.notes[index / LANES][index % LANES];
                stayed += usize::from(index == first + lane);
            } else {
                block.rotation_rad[lane] = f32::NAN;
                [x[lane], y[lane], z[lane]] = [0.0; 3];
                block.notes[lane] = Notes::default();
            }
        }
        self.moved += ids.len() - stayed;
    }

    /// The last step: puts back the first `count` records of the block.
    #[inline(always)]
    pub fn keep(&mut self, first: usize, block: &Block, count: usize) {
        let [x, y, z] = &block.direction;
        for lane in 0..count.min(LANES) {
            let record = &mut self.records[self.numbers[lane] as usize];
            record.rotation_rad = block.rotation_rad[lane];
            record.direction = [x[lane], y[lane], z[lane]];
            record.frame = self.frame;
            record.index = (first + lane) as u32;
        }
    }

    /// The number of an id's record.
    #[inline(never)]
    fn find_or_add(&mut self, id: u64) -> u32 {
        let hash = scramble(id);
        let mut place = self.first_place(hash);
        while self.slots[place] != VACANT {
            let number = self.slots[place] ^ self.tag(hash);
            if number <= self.number_mask && self.records[number as usize].id == id {
                return number;
            }
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
        let number = self.records.len() as u32;
        self.slots[place] = self.tag(hash) | number;
        self.records.push(Record { id, ..Record::default() });
        number
    }

    /// From the hash's high bits.
    #[inline(always)]
    fn first_place(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The hash's low bits, moved above those of a record's number.
    #[inline(always)]
    fn tag(&self, hash: u32) -> u32 {
        hash.wrapping_mul(self.number_mask + 1)
    }
}

//! The tracker's records by id, for contacts that come in another order every frame.
//!
//! A contact then costs two reads from places that the processor cannot foresee: a slot, and the record that it names.
//! So both stay where they are from frame to frame, are packed to stay in the cache, and are asked for blocks ahead.

use std::ops::Range;

use glam::{Mat4, Vec4};

use super::block::{Block, LANES, Lanes, Notes, scramble};
use crate::Contact;

/// Under half of the slots are taken when a frame begins, and its newcomers take at most a third more.
const SLOTS_PER_CONTACT: usize = 3;

/// Nearly every id is in one of its first few slots, and choosing among those needs no branch.
const GUESSED_SLOTS: usize = 4;

const VACANT: u32 = u32::MAX;

#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
struct Record {
    /// The direction, and then the rotation.
    motion: Vec4,
    id: u64,
    /// The last frame that had this contact.
    frame: u32,
    notes: Notes,
}

const NEW: Record = Record { motion: Vec4::new(0.0, 0.0, 0.0, f32::NAN), id: 0, frame: 0, notes: Block::NEW.notes[0] };

/// Open-addressed, with linear probing. It is empty while it is not in use.
#[derive(Debug, Default)]
pub(super) struct Table {
    /// A record's number in the bits of `number_mask`, and part of its id's hash in the rest.
    slots: Vec<u32>,
    number_mask: u32,
    /// Those of contacts that have left stay until the table is refilled.
    records: Vec<Record>,
    frame: u32,
    /// For each contact of the frame: its hash, from the second step on a guess at its record's number, and from the third
    /// that number.
    numbers: Vec<Lanes<u32>>,
    /// Whether the blocks may have newer notes than the records.
    pub has_stale_notes: bool,
    moved: usize,
}

impl Table {
    pub fn reserve(&mut self, contacts: usize) -> Option<()> {
        let slots = SLOTS_PER_CONTACT * contacts;
        self.slots.try_reserve(slots.saturating_sub(self.slots.len())).ok()?;
        self.records.try_reserve(slots.saturating_sub(self.records.len())).ok()?;
        self.numbers.try_reserve(contacts.div_ceil(LANES).saturating_sub(self.numbers.len())).ok()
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
        } else if self.has_stale_notes {
            self.keep_notes(blocks, known);
        }
        self.has_stale_notes = false;
        self.numbers.resize(coming.div_ceil(LANES), [0; LANES]);
        self.frame += 1;
        self.moved = 0;
    }

    fn keep_notes(&mut self, blocks: &[Block], known: usize) {
        for ((first, block), numbers) in (0..known).step_by(LANES).zip(blocks).zip(&self.numbers) {
            for (&number, &notes) in numbers.iter().zip(&block.notes).take(known - first) {
                self.records[number as usize].notes = notes;
            }
        }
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
        self.numbers.resize(known.div_ceil(LANES), [0; LANES]);
        for (number, block) in blocks.iter().enumerate().take(self.numbers.len()) {
            let ids = &block.id[..LANES.min(known - number * LANES)];
            for (lane, &id) in ids.iter().enumerate() {
                self.numbers[number][lane] = self.find_or_add(id);
            }
            self.keep(number, block, ids.len());
        }
        self.keep_notes(blocks, known);
    }

    /// The first step for a block of the frame's `contacts`. There need be no such block.
    #[inline(always)]
    pub fn hash(&mut self, number: usize, contacts: &[Contact]) {
        let Some(hashes) = self.numbers.get_mut(number) else { return };
        for (hash, contact) in hashes.iter_mut().zip(&contacts[number * LANES..]) {
            *hash = scramble(contact.id);
        }
    }

    /// The second step: guesses the records by hash alone.
    #[inline(always)]
    pub fn guess(&mut self, number: usize) {
        let Some(hashes) = self.numbers.get_mut(number) else { return };
        let slots = &self.slots[..];
        let mut found = [[VACANT; GUESSED_SLOTS]; LANES];
        for (found, &hash) in found.iter_mut().zip(&*hashes) {
            *found = slots[first_place(hash, slots)..].first_chunk().copied().unwrap_or(*found);
        }
        let number_mask = self.number_mask;
        for (hash, [first, second, third, fourth]) in hashes.iter_mut().zip(found) {
            let tag = tag(*hash, number_mask);
            *hash = (first ^ tag).min(second ^ tag).min((third ^ tag).min(fourth ^ tag)) & number_mask;
        }
    }

    /// Tells `prefetch` of some of the records that were guessed for a block, and of the slots that the next starts from.
    #[inline(always)]
    pub fn ask_ahead(&self, number: usize, lanes: Range<usize>, prefetch: impl Fn(*const u8)) {
        let Some(guesses) = self.numbers.get(number) else { return };
        let hashes = self.numbers.get(number + 1).unwrap_or(guesses);
        for lane in lanes {
            prefetch(self.records.as_ptr().wrapping_add(guesses[lane] as usize).cast());
            prefetch(self.slots.as_ptr().wrapping_add(first_place(hashes[lane], &self.slots)).cast());
        }
    }

    /// The third step: fills the block. Four records are a matrix, which vector code transposes in few steps.
    #[inline(always)]
    pub fn recall(&mut self, number: usize, ids: &[u64], block: &mut Block) {
        self.moved += ids.iter().zip(&block.id).filter(|(now, before)| now != before).count();
        block.id[..ids.len()].copy_from_slice(ids);
        let last_frame = self.frame - 1;
        let records = &self.records[..];
        let guesses = &self.numbers[number];
        let mut wrong_lanes = 0u64;
        for first in (0..LANES).step_by(4) {
            let mut motions = [Vec4::ZERO; 4];
            for (lane, motion) in (first..).zip(&mut motions) {
                let record = records.get(guesses[lane] as usize).unwrap_or(&NEW);
                wrong_lanes |= u64::from((record.id != block.id[lane]) | (record.frame != last_frame)) << lane;
                block.notes[lane] = record.notes;
                *motion = record.motion;
            }
            let fields = Mat4::from_cols(motions[0], motions[1], motions[2], motions[3]).transpose();
            fields.x_axis.write_to_slice(&mut block.direction[0][first..]);
            fields.y_axis.write_to_slice(&mut block.direction[1][first..]);
            fields.z_axis.write_to_slice(&mut block.direction[2][first..]);
            fields.w_axis.write_to_slice(&mut block.rotation_rad[first..]);
        }
        wrong_lanes &= u64::MAX >> (LANES - ids.len());
        while wrong_lanes != 0 {
            self.search(number, wrong_lanes.trailing_zeros() as usize, block);
            wrong_lanes &= wrong_lanes - 1;
        }
    }

    /// Fills a lane whose guess was wrong, or whose contact the last frame did not have.
    #[inline(never)]
    fn search(&mut self, number: usize, lane: usize, block: &mut Block) {
        let id = block.id[lane];
        self.numbers[number][lane] = self.find_or_add(id);
        let record = &mut self.records[self.numbers[number][lane] as usize];
        if record.frame != self.frame - 1 {
            *record = Record { id, ..NEW };
        }
        for (axis, values) in block.direction.iter_mut().enumerate() {
            values[lane] = record.motion[axis];
        }
        block.rotation_rad[lane] = record.motion.w;
        block.notes[lane] = record.notes;
    }

    /// The last step: puts back the first `count` records of the block.
    #[inline(always)]
    pub fn keep(&mut self, number: usize, block: &Block, count: usize) {
        let [x, y, z] = &block.direction;
        let mut motions = [[Vec4::ZERO; 4]; LANES / 4];
        for (first, four) in (0..).step_by(4).zip(&mut motions) {
            let field = |values: &Lanes<f32>| Vec4::from_slice(&values[first..]);
            let lanes = Mat4::from_cols(field(x), field(y), field(z), field(&block.rotation_rad)).transpose();
            *four = [lanes.x_axis, lanes.y_axis, lanes.z_axis, lanes.w_axis];
        }
        let records = &mut self.records[..];
        let frame = self.frame;
        for (&number, &motion) in self.numbers[number][..count].iter().zip(motions.as_flattened()) {
            let record = &mut records[number as usize];
            record.motion = motion;
            record.frame = frame;
        }
    }

    /// The number of an id's record.
    fn find_or_add(&mut self, id: u64) -> u32 {
        let hash = scramble(id);
        let mut place = first_place(hash, &self.slots);
        let tag = tag(hash, self.number_mask);
        while self.slots[place] != VACANT {
            let number = self.slots[place] ^ tag;
            if number <= self.number_mask && self.records[number as usize].id == id {
                return number;
            }
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
        let number = self.records.len() as u32;
        self.slots[place] = tag | number;
        self.records.push(Record { id, ..NEW });
        number
    }
}

/// From the hash's high bits.
#[inline(always)]
fn first_place(hash: u32, slots: &[u32]) -> usize {
    ((u64::from(hash) * slots.len() as u64) >> 32) as usize
}

/// The hash's low bits, moved above those of a record's number.
#[inline(always)]
fn tag(hash: u32, number_mask: u32) -> u32 {
    hash.wrapping_mul(number_mask + 1)
}

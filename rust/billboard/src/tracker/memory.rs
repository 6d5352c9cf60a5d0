//! What a tracker remembers of each contact, stored in the order of the latest frame.
//!
//! While a frame lists the same ids in the same order, the records are updated where they lie. At the first
//! difference the rest are set aside and indexed by id, and each contact fetches its own from there.

use crate::Contact;

/// The contacts that are worked on together: enough to fill vectors, and few enough to stay in the first cache.
pub(super) const LANES: usize = 64;

pub(super) type Lanes<T> = [T; LANES];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Sight {
    #[default]
    Untested,
    Clear,
    Blocked,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Notes {
    pub sight: Sight,
    pub labelled: bool,
    /// Calls until the label may show again.
    pub label_wait: u8,
}

#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
pub(super) struct Block {
    pub id: Lanes<u64>,
    /// NaN while unknown.
    pub rotation_rad: Lanes<f32>,
    /// A unit vector of the planet's frame, or zero while unknown.
    pub direction: [Lanes<f32>; 3],
    pub notes: Lanes<Notes>,
}

impl Block {
    const NEW: Block = Block {
        id: [0; LANES],
        rotation_rad: [f32::NAN; LANES],
        direction: [[0.0; LANES]; 3],
        notes: [Notes { sight: Sight::Untested, labelled: false, label_wait: 0 }; LANES],
    };
}

/// One lane of a [`Block`], gathered so that fetching it touches one cache line.
#[derive(Debug, Clone, Copy)]
#[repr(align(32))]
struct Record {
    id: u64,
    rotation_rad: f32,
    direction: [f32; 3],
    notes: Notes,
}

#[derive(Debug, Default)]
pub(super) struct Memory {
    blocks: Vec<Block>,
    len: usize,
    /// Whether this frame has departed from the order of the last.
    reordered: bool,
    aside: Vec<Record>,
    /// An open-addressed table of indices into `aside`.
    by_id: Vec<u32>,
    /// Where in `aside` the next contact will be, if only a few have come or gone.
    expected: usize,
}

const VACANT: u32 = u32::MAX;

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
        reserve(&mut self.by_id, table_size(contacts))
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn id(&self, index: usize) -> u64 {
        self.blocks[index / LANES].id[index % LANES]
    }

    pub fn notes(&mut self, index: usize) -> &mut Notes {
        &mut self.blocks[index / LANES].notes[index % LANES]
    }

    /// The records of the contacts that make up block `number` of this frame. Blocks must be asked for in order.
    #[inline(always)]
    pub fn recall(&mut self, number: usize, contacts: &[Contact]) -> &mut Block {
        let in_place = !self.reordered
            && number * LANES + contacts.len() <= self.len
            && contacts.iter().zip(&self.blocks[number].id).fold(0, |odd, (contact, id)| odd | (contact.id ^ id)) == 0;
        if !in_place {
            self.fetch(number, contacts);
        }
        &mut self.blocks[number]
    }

    /// Forgets every contact that was not recalled.
    pub fn end_frame(&mut self, contacts: usize) {
        (self.len, self.reordered) = (contacts, false);
    }

    fn fetch(&mut self, number: usize, contacts: &[Contact]) {
        if !self.reordered {
            self.set_aside(number * LANES);
        }
        if number == self.blocks.len() {
            self.blocks.push(Block::NEW);
        }
        let block = &mut self.blocks[number];
        for (lane, &Contact { id, .. }) in contacts.iter().enumerate() {
            let index = match self.aside.get(self.expected) {
                Some(record) if record.id == id => self.expected,
                _ => self.by_id[slot_of(&self.by_id, &self.aside, id)] as usize,
            };
            let mut record = Record { id, rotation_rad: f32::NAN, direction: [0.0; 3], notes: Notes::default() };
            if let Some(known) = self.aside.get(index) {
                (record, self.expected) = (*known, index + 1);
            }
            (block.id[lane], block.rotation_rad[lane], block.notes[lane]) = (id, record.rotation_rad, record.notes);
            for (lanes, part) in block.direction.iter_mut().zip(record.direction) {
                lanes[lane] = part;
            }
        }
    }

    fn set_aside(&mut self, first: usize) {
        self.aside.clear();
        self.aside.extend((first..self.len).map(|index| {
            let (block, lane) = (&self.blocks[index / LANES], index % LANES);
            let direction = [0, 1, 2].map(|axis| block.direction[axis][lane]);
            Record { id: block.id[lane], rotation_rad: block.rotation_rad[lane], direction, notes: block.notes[lane] }
        }));
        self.by_id.clear();
        self.by_id.resize(table_size(self.aside.len()), VACANT);
        for (index, record) in self.aside.iter().enumerate() {
            let slot = slot_of(&self.by_id, &self.aside, record.id);
            self.by_id[slot] = index as u32;
        }
        (self.reordered, self.expected) = (true, 0);
    }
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

/// Spreads ids that count up, or that are addresses, over all 32 bits.
#[inline]
pub(super) fn scramble(id: u64) -> u32 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = id.wrapping_mul(GOLDEN);
    ((mixed ^ (mixed >> 32)).wrapping_mul(GOLDEN) >> 32) as u32
}

//! [`Frame::icon`] for a block of contacts at a time.
//!
//! Each step is a loop without branches over arrays of one field, which the compiler turns into vector code. The loops
//! are short, because the processor overlaps their rounds only as far as it can see ahead. Positions stay in double
//! precision until the eye has been subtracted; the rest is single.

use std::ops::Range;

use super::Frame;
use super::block::LANES;
use super::memory::Memory;
use super::motion::Mover;
use super::screen::Placer;
use super::work::Work;
use crate::{Contact, Icon};

/// Of the cache.
const LINE_BYTES: usize = 64;
/// Shuffled contacts are hashed so many blocks ahead, and their records guessed one.
const HASHES_AHEAD: usize = 2;

pub(super) struct Pass<'a> {
    pub arch: pulp::Arch,
    pub frame: &'a Frame,
    pub memory: &'a mut Memory,
    pub contacts: &'a [Contact],
    pub icons: &'a mut [Icon],
}

impl pulp::WithSimd for Pass<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, _: S) {
        let Pass { arch, frame, memory, contacts, icons } = self;
        let mover = Mover::new(frame);
        let placer = Placer::new(frame);
        let work: &mut Work = &mut bytemuck::Zeroable::zeroed();
        memory.begin_frame(contacts.len());
        if let Some(table) = memory.table() {
            (0..HASHES_AHEAD).for_each(|number| table.hash(number, contacts));
            table.guess(0);
        }
        let contacts_ahead = if memory.table().is_some() { HASHES_AHEAD + 1 } else { 1 };
        for number in 0..contacts.len().div_ceil(LANES) {
            let block = number * LANES..contacts.len().min((number + 1) * LANES);
            let coming_contacts = contacts.as_ptr().wrapping_add((number + contacts_ahead) * LANES);
            let coming_icons = icons[block.start..].as_ptr();
            let coming_past = memory.blocks().as_ptr().wrapping_add(number + 1);
            let ahead = Ahead { arch, number: number + 1 };

            if let Some(table) = memory.table() {
                table.guess(number + 1);
                table.hash(number + HASHES_AHEAD, contacts);
            }
            ahead.ask(memory, 0);
            work.load(arch, &contacts[block.clone()]);
            ahead.ask(memory, 1);
            prefetch(arch, coming_contacts, 0..LANES / 4);
            mover.locate(work);
            ahead.ask(memory, 2);
            prefetch(arch, coming_contacts, LANES / 4..LANES / 2);
            mover.find_local_axes(work);
            ahead.ask(memory, 3);
            prefetch(arch, coming_contacts, LANES / 2..LANES * 3 / 4);
            mover.find_velocity(work);
            ahead.ask(memory, 4);
            prefetch(arch, coming_contacts, LANES * 3 / 4..LANES);
            mover.carry(work);
            prefetch(arch, coming_icons, 0..LANES / 2);
            let past = memory.recall(number, &work.id[..block.len()], contacts);
            mover.update_direction(work, past);
            ahead.ask(memory, 5);
            placer.test_horizon(work);
            prefetch(arch, coming_icons, LANES / 2..LANES);
            placer.place(work);
            ahead.ask(memory, 6);
            let past = memory.block(number);
            placer.rotate(work, past);
            prefetch(arch, coming_past, 0..1);
            placer.redo_rotations(work, &contacts[block.clone()], past);
            placer.stabilise(work, past);
            ahead.ask(memory, 7);
            memory.keep(number, block.len());
            work.store(&mut icons[block]);
        }
        memory.end_frame(contacts.len());
    }
}

/// The block whose records are asked for while another is worked on.
struct Ahead {
    arch: pulp::Arch,
    number: usize,
}

impl Ahead {
    /// An eighth at a time, so that the waits overlap the arithmetic.
    #[inline(always)]
    fn ask(&self, memory: &mut Memory, eighth: usize) {
        if let Some(table) = memory.table() {
            let lanes = eighth * LANES / 8..(eighth + 1) * LANES / 8;
            table.ask_ahead(self.number, lanes, |line| prefetch(self.arch, line, 0..LINE_BYTES));
        }
    }
}

/// Asks for some items to be brought into the cache while the arithmetic runs. They need not exist.
#[inline(always)]
fn prefetch<T>(arch: pulp::Arch, items: *const T, range: Range<usize>) {
    #[cfg(target_arch = "x86_64")]
    if let pulp::Arch::V3(simd) = arch {
        for line in range.start * size_of::<T>() / LINE_BYTES..range.end * size_of::<T>() / LINE_BYTES {
            simd.sse
                ._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(items.cast::<i8>().wrapping_add(line * LINE_BYTES));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (arch, items, range);
}

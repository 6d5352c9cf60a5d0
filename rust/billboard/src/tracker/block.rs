//! What is remembered of the contacts that are worked on together.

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
#[repr(align(4))]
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
    pub const NEW: Block = Block {
        id: [0; LANES],
        rotation_rad: [f32::NAN; LANES],
        direction: [[0.0; LANES]; 3],
        notes: [Notes { sight: Sight::Untested, labelled: false, label_wait: 0 }; LANES],
    };
}

/// Spreads ids that count up, or that are addresses, over all 32 bits.
#[inline]
pub(super) fn scramble(id: u64) -> u32 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = id.wrapping_mul(GOLDEN);
    ((mixed ^ (mixed >> 32)).wrapping_mul(GOLDEN) >> 32) as u32
}

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::{Error, Result};

/// What every pass over a grid takes: the cancel token, the progress gauge and the choice of vector code.
///
/// Passes run on whichever rayon pool the caller has installed.
#[derive(Debug)]
pub struct Job {
    cancelled: AtomicBool,
    stage_fraction_bits: AtomicU32,
    arch: pulp::Arch,
}

impl Default for Job {
    fn default() -> Self {
        Self::new(true)
    }
}

impl Job {
    /// With `vector_code` off, passes use only the instructions that every CPU of the target has. The bits are the same.
    pub fn new(vector_code: bool) -> Self {
        let arch = if vector_code { pulp::Arch::new() } else { pulp::Arch::Scalar };
        Self { cancelled: AtomicBool::new(false), stage_fraction_bits: AtomicU32::new(0), arch }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Says how much of the running stage is done, from 0 to 1.
    pub fn report(&self, fraction: f32) {
        self.stage_fraction_bits.store(fraction.to_bits(), Relaxed);
    }

    pub fn stage_fraction(&self) -> f32 {
        f32::from_bits(self.stage_fraction_bits.load(Relaxed))
    }

    #[inline(always)]
    pub(crate) fn arch(&self) -> pulp::Arch {
        self.arch
    }

    /// Runs `work` compiled for the widest vectors that this CPU has. Only what is inlined into it gains.
    #[inline(always)]
    pub fn vectorised<T>(&self, work: impl FnOnce() -> T) -> T {
        self.arch.dispatch(work)
    }

    /// Replaces each value by `update(index, value)`, on those vectors. A long `update` must be marked to be inlined.
    #[inline(always)]
    pub fn replace<T: Copy>(&self, values: &mut [T], update: impl Fn(usize, T) -> T) {
        crate::lanes::replace(self.arch, values, update);
    }

    /// Adds `value(index)` for each index under `count` in the same way.
    #[inline(always)]
    pub fn extend<T: Copy>(&self, values: &mut Vec<T>, count: usize, value: impl Fn(usize) -> T) {
        crate::lanes::extend(self.arch, values, count, value);
    }
}

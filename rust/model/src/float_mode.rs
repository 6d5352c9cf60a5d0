//! The processor's floating-point mode, which belongs to a thread.
//!
//! A host may have chosen another rounding direction, flushed tiny numbers to zero or unmasked exceptions. The first
//! two would change results, and the last would stop the process.
#![allow(unsafe_code)]

use std::hint::black_box;

/// Runs `work` in the mode that Rust assumes, and then gives the thread its own mode back, after a panic too.
#[inline]
pub fn in_standard_mode<T>(work: impl FnOnce() -> T) -> T {
    let _host = HostMode::leave();
    // The compiler knows of no modes, and would be free to move arithmetic out of this span.
    black_box(black_box(work)())
}

/// The mode to go back to, if it is not the standard one.
struct HostMode(Option<register::Bits>);

impl HostMode {
    #[inline]
    fn leave() -> Self {
        let host = Some(register::read()).filter(|&bits| !register::is_standard(bits));
        if host.is_some() {
            register::write(register::STANDARD);
        }
        Self(host)
    }
}

impl Drop for HostMode {
    #[inline]
    fn drop(&mut self) {
        if let Some(bits) = self.0 {
            register::write(bits);
        }
    }
}

/// MXCSR. The x87 unit has a mode of its own, but no code of ours runs there.
#[cfg(target_arch = "x86_64")]
mod register {
    use std::arch::asm;

    pub type Bits = u32;

    /// To nearest, with subnormal numbers, and every exception masked.
    pub const STANDARD: Bits = 0x1f80;
    /// These only record which exceptions have occurred.
    const STATUS: Bits = 0x3f;

    #[inline]
    pub fn is_standard(bits: Bits) -> bool {
        bits & !STATUS == STANDARD
    }

    #[inline]
    pub fn read() -> Bits {
        let mut bits = 0;
        // SAFETY: it writes four bytes to a local of that size.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut bits, options(nostack, preserves_flags)) };
        bits
    }

    #[inline]
    pub fn write(bits: Bits) {
        // SAFETY: the bits are the standard ones or were read from the register, so no reserved one is set.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const bits, options(nostack)) };
    }
}

/// FPCR.
#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Bits = u64;

    /// To nearest, with subnormal numbers, and no traps.
    pub const STANDARD: Bits = 0;

    #[inline]
    pub fn is_standard(bits: Bits) -> bool {
        bits == STANDARD
    }

    #[inline]
    pub fn read() -> Bits {
        let bits;
        // SAFETY: any thread may read this register.
        unsafe { asm!("mrs {}, fpcr", out(reg) bits, options(nostack, preserves_flags)) };
        bits
    }

    #[inline]
    pub fn write(bits: Bits) {
        // SAFETY: the bits are the standard ones or were read from the register, so no reserved one is set.
        unsafe { asm!("msr fpcr, {}", in(reg) bits, options(nostack, preserves_flags)) };
    }
}

/// On other processors the host's mode is left as it is.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod register {
    pub type Bits = u32;

    pub const STANDARD: Bits = 0;

    pub fn is_standard(_: Bits) -> bool {
        true
    }

    pub fn read() -> Bits {
        STANDARD
    }

    pub fn write(_: Bits) {}
}

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests {
    use super::*;

    /// Upwards, downwards, towards zero, and flushing to zero.
    const MODES: [register::Bits; 4] = if cfg!(target_arch = "x86_64") {
        [0x5f80, 0x3f80, 0x7f80, 0x9fc0]
    } else {
        [1 << 22, 2 << 22, 3 << 22, 1 << 24]
    };

    #[inline(never)]
    fn sums() -> [u32; 3] {
        [black_box(1.0_f32) / 3.0, black_box(-1.0_f32) / 3.0, black_box(f32::MIN_POSITIVE) / 2.0].map(f32::to_bits)
    }

    #[test]
    fn work_has_the_standard_mode_and_the_host_gets_its_own_back() {
        let standard = [0x3eaa_aaab, 0xbeaa_aaab, 0x0040_0000];
        for mode in MODES {
            register::write(mode);
            let before = sums();
            let inside = in_standard_mode(sums);
            let panicked = std::panic::catch_unwind(|| in_standard_mode(|| std::panic::resume_unwind(Box::new(()))));
            let after = sums();
            register::write(register::STANDARD);
            assert!(panicked.is_err());
            assert_eq!(inside, standard);
            assert_ne!(before, standard);
            assert_eq!(after, before);
        }
    }
}

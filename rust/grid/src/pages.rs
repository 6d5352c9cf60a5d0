//! Memory for grids. Left to itself, the system takes a fifth of a bake's time to supply it, much of that on one thread.

use bytemuck::Zeroable;
use rayon::prelude::*;

/// Blocks of these sizes may be recycled by the allocator, which would then clear them on one thread. Larger ones come
/// as fresh pages, whose cost falls on the parallel pass that fills them.
const RECYCLED_BYTES: std::ops::RangeInclusive<usize> = 2 << 20..=32 << 20;

/// `None` where memory runs out.
pub(crate) fn zeroed<T: Copy + Send + Zeroable>(len: usize) -> Option<Vec<T>> {
    let is_on_pool = rayon::current_thread_index().is_some();
    if !(is_on_pool && RECYCLED_BYTES.contains(&len.saturating_mul(size_of::<T>()))) {
        let mut values = bytemuck::try_zeroed_vec(len).ok()?;
        prefer_large(&mut values);
        return Some(values);
    }
    let mut values = Vec::new();
    values.try_reserve_exact(len).ok()?;
    prefer_large(values.spare_capacity_mut());
    values.par_extend((0..len).into_par_iter().with_max_len(1 << 19).map(|_| T::zeroed()));
    Some(values)
}

/// Asks for 2 MB pages under those parts of `values` that have not been touched yet.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the standard library has no call for this")]
fn prefer_large<T>(values: &mut [T]) {
    const LARGE_PAGE_BYTES: usize = 2 << 20;
    let start = values.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(LARGE_PAGE_BYTES);
    let bytes = size_of_val(values).saturating_sub(skipped) / LARGE_PAGE_BYTES * LARGE_PAGE_BYTES;
    if bytes > 0 {
        // SAFETY: the range lies within `values`, and this advice changes no byte of it. If it is refused, nothing is lost.
        unsafe { libc::madvise(start.add(skipped).cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}

/// Other systems give large pages only to privileged programs, or unasked.
#[cfg(not(target_os = "linux"))]
fn prefer_large<T>(_: &mut [T]) {}

//! Large pages of memory for large grids. With 4 KB pages, the kernel takes a fifth of a bake's time.

/// Asks for 2 MB pages under those parts of `values` that have not been touched yet.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the standard library has no call for this")]
pub(crate) fn prefer_large<T>(values: &mut [T]) {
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
pub(crate) fn prefer_large<T>(_: &mut [T]) {}

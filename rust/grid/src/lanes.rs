//! The loop that nearly every pass runs, in the one form in which the compiler vectorises it.
//!
//! A pass indexes other grids through references that it has captured. Their bounds checks leave the loop only if the
//! values are a function's own argument, so that nothing else can point into them, and if the last index has been tried
//! before the loop. Inside [`Job::vectorised`](crate::Job::vectorised) neither holds, and such a loop stays scalar.

use std::mem::MaybeUninit;

/// Replaces each value by `update(index, value)`, in any order.
#[inline(always)]
pub(crate) fn replace<T: Copy>(arch: pulp::Arch, values: &mut [T], update: impl Fn(usize, T) -> T) {
    match arch {
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code, reason = "pulp's own dispatch hides the argument in a closure")]
        // SAFETY: pulp gives this variant only on a CPU that has AVX2.
        pulp::Arch::V3(_) => unsafe { replace_with_avx2(values, update) },
        _ => replace_plainly(values, update),
    }
}

/// Adds `value(index)` for each index under `count`, without clearing their memory first.
#[inline(always)]
pub(crate) fn extend<T: Copy>(arch: pulp::Arch, values: &mut Vec<T>, count: usize, value: impl Fn(usize) -> T) {
    values.reserve(count);
    replace(
        arch,
        &mut values.spare_capacity_mut()[..count],
        #[inline(always)]
        |index, _| MaybeUninit::new(value(index)),
    );
    #[allow(unsafe_code, reason = "`Vec::extend` does not vectorise a pass that has bounds checks")]
    // SAFETY: `replace` has written all of the `count` values after the old ones.
    unsafe {
        values.set_len(values.len() + count);
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn replace_with_avx2<T: Copy>(values: &mut [T], update: impl Fn(usize, T) -> T) {
    replace_last_first(values, update);
}

#[inline(never)]
fn replace_plainly<T: Copy>(values: &mut [T], update: impl Fn(usize, T) -> T) {
    replace_last_first(values, update);
}

#[inline(always)]
fn replace_last_first<T: Copy>(values: &mut [T], update: impl Fn(usize, T) -> T) {
    let Some((last, rest)) = values.split_last_mut() else { return };
    *last = update(rest.len(), *last);
    for (index, value) in rest.iter_mut().enumerate() {
        *value = update(index, *value);
    }
}

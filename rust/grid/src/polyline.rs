//! Lines, and values along them.

use std::ops::{Add, Mul};

/// Passes of a 1-2-1 filter that leave the two ends alone. Each adds half a step squared to the variance, and a series
/// that never rises stays so.
pub fn smooth<T: Copy + Add<Output = T> + Mul<f64, Output = T>>(values: &mut [T], passes: usize) {
    for _ in 0..passes {
        let Some(mut before) = values.first().copied() else { return };
        for i in 1..values.len() - 1 {
            let own = values[i];
            values[i] = ((before + values[i + 1]) * 0.5 + own) * 0.5;
            before = own;
        }
    }
}

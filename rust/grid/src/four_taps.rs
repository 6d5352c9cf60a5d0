//! Stretching a row by a cubic: each value is a weighted sum of four neighbours in the source.
//!
//! The compiler cannot vectorise reads from uneven places. With AVX2 they are one load and one shuffle, since the places of
//! eight values in a row lie close together.

use crate::Job;

const LANES: usize = 8;

/// Up to [`LANES`] values in a row whose first taps lie within as many places.
#[derive(Debug, Clone, Copy, Default)]
struct Group {
    start: usize,
    count: usize,
    first: usize,
    /// From `first` to each value's own first tap.
    offsets: [u32; LANES],
    weights: [[f32; LANES]; 4],
}

#[derive(Debug, Clone)]
pub(crate) struct FourTaps {
    groups: Vec<Group>,
}

impl FourTaps {
    pub const SLACK: usize = LANES;

    /// Takes each value's first place in the source, which must never fall, and its weights.
    pub fn new(taps: impl Iterator<Item = (usize, [f32; 4])>) -> Self {
        let mut groups: Vec<Group> = Vec::with_capacity(taps.size_hint().0 / (LANES - 1) + 1);
        let mut group = Group::default();
        for (start, (first, weights)) in taps.enumerate() {
            if group.count == LANES || first - group.first >= LANES || start == 0 {
                groups.extend((start > 0).then_some(group));
                group = Group { start, first, ..Group::default() };
            }
            group.offsets[group.count] = (first - group.first) as u32;
            for (own, weight) in group.weights.iter_mut().zip(weights) {
                own[group.count] = weight;
            }
            group.count += 1;
        }
        groups.push(group);
        Self { groups }
    }

    /// Fills `out`, which has a place for each value. It is fastest if `source` goes on for [`Self::SLACK`] more places.
    pub fn stretch(&self, job: &Job, source: &[f32], out: &mut [f32]) {
        let arch = job.arch();
        job.vectorised(
            #[inline(always)]
            move || {
                for group in &self.groups {
                    if !group.stretch_at_once(arch, source, out) {
                        group.stretch_each(source, out);
                    }
                }
            },
        );
    }
}

impl Group {
    fn stretch_each(&self, source: &[f32], out: &mut [f32]) {
        for (lane, value) in out[self.start..][..self.count].iter_mut().enumerate() {
            let four = &source[self.first + self.offsets[lane] as usize..][..4];
            let term = |tap: usize| self.weights[tap][lane] * four[tap];
            *value = (term(0) + term(1)) + (term(2) + term(3));
        }
    }

    /// Whether it could. It may spoil the values after its own.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn stretch_at_once(&self, arch: pulp::Arch, source: &[f32], out: &mut [f32]) -> bool {
        use bytemuck::cast;
        let pulp::Arch::V3(simd) = arch else { return false };
        let Some(source) = source[self.first..].first_chunk::<{ LANES + 3 }>() else { return false };
        let mut terms = [simd.avx._mm256_setzero_ps(); 4];
        for (tap, term) in terms.iter_mut().enumerate() {
            let near: [f32; LANES] = *source[tap..].first_chunk().expect("three more places follow");
            let values = simd.avx2._mm256_permutevar8x32_ps(cast(near), cast(self.offsets));
            *term = simd.avx._mm256_mul_ps(cast(self.weights[tap]), values);
        }
        let halves = [simd.avx._mm256_add_ps(terms[0], terms[1]), simd.avx._mm256_add_ps(terms[2], terms[3])];
        let values: [f32; LANES] = cast(simd.avx._mm256_add_ps(halves[0], halves[1]));
        match out[self.start..].first_chunk_mut() {
            Some(out) => *out = values,
            None => out[self.start..][..self.count].copy_from_slice(&values[..self.count]),
        }
        true
    }

    #[cfg(not(target_arch = "x86_64"))]
    fn stretch_at_once(&self, _: pulp::Arch, _: &[f32], _: &mut [f32]) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::Seed;

    #[test]
    fn each_value_is_its_own_sum_at_any_stretch_with_and_without_vectors() {
        let random = |x: usize, y: usize| Seed::new(1).at(x as i32, y as i32);
        for (ratio, slack) in [(0.1, 0), (0.5, FourTaps::SLACK), (1.02, 0), (1.3, 3), (9.5, FourTaps::SLACK)] {
            let tap = |x: usize| ((x as f64 * ratio) as usize, [1, 2, 3, 4].map(|k| random(x, k)));
            let source: Vec<f32> = (0..tap(60).0 + 4 + slack).map(|x| random(x, 0)).collect();
            let sum = |(first, w): (usize, [f32; 4])| {
                (w[0] * source[first] + w[1] * source[first + 1])
                    + (w[2] * source[first + 2] + w[3] * source[first + 3])
            };
            for vector_code in [false, true] {
                let mut out = vec![0.0; 61];
                FourTaps::new((0..61).map(tap)).stretch(&Job::new(vector_code), &source, &mut out);
                assert_eq!(out, (0..61).map(tap).map(sum).collect::<Vec<_>>(), "{ratio}");
            }
        }
    }
}

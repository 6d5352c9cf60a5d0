//! Small functions that give the same bits on every platform: only `+ - * /`, square roots and integer operations.

#[inline(always)]
pub fn lerp(from: f32, to: f32, part: f32) -> f32 {
    from + (to - from) * part
}

/// 0 at `from`, 1 at `to`, and an S-curve between. `from` may be the larger.
#[inline(always)]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// `f64::floor`, without the library call that it costs on the oldest x86-64.
#[inline(always)]
pub fn floor(value: f64) -> f64 {
    const ALL_WHOLE: f64 = (1u64 << 52) as f64;
    // Adding 2^52 rounds to a whole number.
    let nearest = ((value.abs() + ALL_WHOLE) - ALL_WHOLE).copysign(value);
    if value.abs() < ALL_WHOLE { if nearest > value { nearest - 1.0 } else { nearest } } else { value }
}

/// Adding 1.5 * 2^52 to a number under 2^31 leaves the nearest integer in the low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

/// The floor as an integer, kept within ±2^30 so that a few more steps cannot overflow. It is much cheaper than a cast.
#[inline(always)]
pub fn floor_to_int(value: f64) -> i32 {
    const LIMIT: f64 = (1 << 30) as f64;
    let value = if value > -LIMIT { value } else { -LIMIT };
    let value = if value < LIMIT { value } else { LIMIT };
    let shifted = value + ROUNDER;
    shifted.to_bits() as i32 - i32::from(shifted - ROUNDER > value)
}

/// The whole part of a number under 2^31, and the rest from 0 to 1. Unlike a cast, it vectorises.
#[inline(always)]
pub fn split(value: f64) -> (i32, f32) {
    let shifted = (value - 0.5) + ROUNDER;
    (shifted.to_bits() as i32, (value - (shifted - ROUNDER)) as f32)
}

/// A share from 0 to 1 as the nearest byte.
#[inline(always)]
pub fn to_byte(share: f32) -> u8 {
    // Adding 2^23 leaves the nearest integer in the low bits. Unlike a cast, that vectorises.
    let scaled = if share > 0.0 { share * 255.0 } else { 0.0 };
    (if scaled < 255.0 { scaled } else { 255.0 } + 8_388_608.0).to_bits() as u8
}

/// The base-2 logarithm of a positive, normal number, within 1e-5 and without branches, so that loops vectorise.
#[inline(always)]
pub fn log2(value: f32) -> f32 {
    const SQRT_HALF_BITS: i32 = 0x3f35_04f3;
    let exponent = (value.to_bits() as i32).wrapping_sub(SQRT_HALF_BITS) >> 23;
    let mantissa = f32::from_bits((value.to_bits() as i32).wrapping_sub(exponent << 23) as u32);
    let s = (mantissa - 1.0) / (mantissa + 1.0);
    let s2 = s * s;
    exponent as f32 + s * (2.885_39 + s2 * (0.961_796_7 + s2 * (0.577_078 + s2 * 0.412_198_6)))
}

/// Two to a power, within a relative 1e-5. Powers beyond ±126 count as ±126.
#[inline(always)]
pub fn exp2(power: f32) -> f32 {
    const ROUNDER: f32 = 12_582_912.0; // adding 1.5 * 2^23 leaves the nearest integer in the low bits
    let power = power.clamp(-126.0, 126.0);
    let shifted = power + ROUNDER;
    let t = (power - (shifted - ROUNDER)) * std::f32::consts::LN_2;
    let fraction = 1.0 + t * (1.0 + t * (0.5 + t * (1.0 / 6.0 + t * (1.0 / 24.0 + t * (1.0 / 120.0)))));
    fraction * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

/// `base` to any power, for a base that is not negative.
#[inline(always)]
pub fn pow(base: f32, power: f32) -> f32 {
    exp2(log2(base.max(f32::MIN_POSITIVE)) * power)
}

/// A bell curve that is 1 at 0 and 1/2 at ±1.
#[inline(always)]
pub fn bell(value: f32) -> f32 {
    exp2(-value * value)
}

/// One instruction, where `f32::min` takes three.
#[inline(always)]
pub fn lower(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// The same for `f32::max`.
#[inline(always)]
pub fn higher(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_floor_has_the_bits_of_the_standard_one() {
        let most = f64::from(1 << 30);
        for size in [0.0, 1e-300, 0.5, 1.0, 2.999, 3.0, 4.5e15 + 0.5, 1e19, f64::INFINITY] {
            for value in [size, -size] {
                assert_eq!(floor(value).to_bits(), value.floor().to_bits(), "{value}");
                assert_eq!(floor_to_int(value), value.floor().clamp(-most, most) as i32, "{value}");
            }
        }
        assert!(floor(f64::NAN).is_nan());
    }

    #[test]
    fn logarithm_and_power_keep_their_stated_accuracy() {
        for step in -3000..3000 {
            let power = step as f32 * 0.0137;
            let exact = libm::exp2(f64::from(power));
            assert!((f64::from(exp2(power)) / exact - 1.0).abs() < 1e-5, "2^{power}");
            assert!((log2(exact as f32) - power).abs() < 1e-5, "log2 {exact}");
        }
        assert!(pow(0.0, 0.5) < 1e-18);
    }
}

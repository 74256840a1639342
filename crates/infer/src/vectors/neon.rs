#![allow(unsafe_code)]

use std::{arch::aarch64::*, mem::transmute};

use outflank_rules::kernel::Neon;

use super::{FLOATS, Half, Line, Vectors};

type Shorts = [int16x8_t; 4];
type Floats = [float32x4_t; 4];

macro_rules! each {
    ($operation:ident($($argument:expr),*)) => {[
        $operation($($argument[0]),*),
        $operation($($argument[1]),*),
        $operation($($argument[2]),*),
        $operation($($argument[3]),*),
    ]};
}

impl Vectors for Neon {
    type Shorts = Shorts;
    type Sums = int32x4_t;
    type Floats = Floats;

    methods! {
        fn load(line: &Line) -> Shorts = transmute(*line);
        fn load_halves(low: &Half, high: &Half) -> Shorts = transmute([*low, *high]);
        fn wrapping_sub(a: Shorts, b: Shorts) -> Shorts = each!(vsubq_s16(a, b));
        fn store(a: Shorts) -> Line = transmute(a);
        fn wrapping_add(a: Shorts, b: Shorts) -> Shorts = each!(vaddq_s16(a, b));
        fn saturating_add(a: Shorts, b: Shorts) -> Shorts = each!(vqaddq_s16(a, b));
        fn max(a: Shorts, b: Shorts) -> Shorts = each!(vmaxq_s16(a, b));
        fn mul_high(a: Shorts, b: Shorts) -> Shorts = each!(vqrdmulhq_s16(a, b));
        fn products(a: Shorts, b: Shorts) -> int32x4_t = products(a, b);
        fn add_sums(a: int32x4_t, b: int32x4_t) -> int32x4_t = vaddq_s32(a, b);
        fn total(a: int32x4_t) -> i32 = vaddvq_s32(a);
        fn to_floats(a: Shorts) -> [Floats; 2] = transmute(each!(widen(a)));
        fn load_floats(floats: &[f32; FLOATS]) -> Floats = transmute(*floats);
        fn store_floats(a: Floats) -> [f32; FLOATS] = transmute(a);
        fn splat(value: f32) -> Floats = [vdupq_n_f32(value); 4];
        fn add(a: Floats, b: Floats) -> Floats = each!(vaddq_f32(a, b));
        fn mul(a: Floats, b: Floats) -> Floats = each!(vmulq_f32(a, b));
        fn sub(a: Floats, b: Floats) -> Floats = each!(vsubq_f32(a, b));
        fn mul_add(a: Floats, b: Floats, c: Floats) -> Floats = each!(vfmaq_f32(c, a, b));
        fn relu(a: Floats) -> Floats = each!(vmaxnmq_f32(a, [vdupq_n_f32(0.0); 4]));
        fn sum(a: Floats) -> f32 = sum_halves(a);
    }
}

#[inline]
#[target_feature(enable = "neon")]
fn products(a: Shorts, b: Shorts) -> int32x4_t {
    let mut sums = vdupq_n_s32(0);
    for (a, b) in a.into_iter().zip(b) {
        sums = vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b);
    }
    sums
}

#[inline]
#[target_feature(enable = "neon")]
fn widen(a: int16x8_t) -> [float32x4_t; 2] {
    [vcvtq_f32_s32(vmovl_s16(vget_low_s16(a))), vcvtq_f32_s32(vmovl_high_s16(a))]
}

#[inline]
#[target_feature(enable = "neon")]
fn sum_halves(a: Floats) -> f32 {
    let four = vaddq_f32(vaddq_f32(a[0], a[2]), vaddq_f32(a[1], a[3]));
    vaddv_f32(vadd_f32(vget_low_f32(four), vget_high_f32(four)))
}

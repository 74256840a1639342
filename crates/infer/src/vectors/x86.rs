#![allow(unsafe_code)]

use std::{arch::x86_64::*, mem::transmute};

use outflank_rules::kernel::{Avx2, Avx512};

use super::{FLOATS, Half, Line, Vectors};

impl Vectors for Avx512 {
    type Shorts = __m512i;
    type Sums = __m512i;
    type Floats = __m512;

    methods! {
        fn load(line: &Line) -> __m512i = _mm512_loadu_si512(line.as_ptr().cast());
        fn load_halves(low: &Half, high: &Half) -> __m512i =
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(transmute(*low)), transmute(*high));
        fn wrapping_sub(a: __m512i, b: __m512i) -> __m512i = _mm512_sub_epi16(a, b);
        fn store(a: __m512i) -> Line = transmute(a);
        fn wrapping_add(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi16(a, b);
        fn saturating_add(a: __m512i, b: __m512i) -> __m512i = _mm512_adds_epi16(a, b);
        fn max(a: __m512i, b: __m512i) -> __m512i = _mm512_max_epi16(a, b);
        fn mul_high(a: __m512i, b: __m512i) -> __m512i = _mm512_mulhrs_epi16(a, b);
        fn products(a: __m512i, b: __m512i) -> __m512i = _mm512_madd_epi16(a, b);
        fn add_sums(a: __m512i, b: __m512i) -> __m512i = _mm512_add_epi32(a, b);
        fn total(a: __m512i) -> i32 = _mm512_reduce_add_epi32(a);
        fn to_floats(a: __m512i) -> [__m512; 2] = [
            _mm512_cvtepi32_ps(_mm512_cvtepi16_epi32(_mm512_castsi512_si256(a))),
            _mm512_cvtepi32_ps(_mm512_cvtepi16_epi32(_mm512_extracti64x4_epi64::<1>(a))),
        ];
        fn load_floats(floats: &[f32; FLOATS]) -> __m512 = _mm512_loadu_ps(floats.as_ptr());
        fn store_floats(a: __m512) -> [f32; FLOATS] = transmute(a);
        fn splat(value: f32) -> __m512 = _mm512_set1_ps(value);
        fn add(a: __m512, b: __m512) -> __m512 = _mm512_add_ps(a, b);
        fn mul(a: __m512, b: __m512) -> __m512 = _mm512_mul_ps(a, b);
        fn sub(a: __m512, b: __m512) -> __m512 = _mm512_sub_ps(a, b);
        fn mul_add(a: __m512, b: __m512, c: __m512) -> __m512 = _mm512_fmadd_ps(a, b, c);
        fn relu(a: __m512) -> __m512 = _mm512_max_ps(a, _mm512_setzero_ps());
        fn sum(a: __m512) -> f32 = sum_halves([_mm512_castps512_ps256(a), _mm512_extractf32x8_ps::<1>(a)]);
    }
}

type Ints = [__m256i; 2];
type Floats = [__m256; 2];

macro_rules! both {
    ($operation:ident($($argument:expr),*)) => {
        [$operation($($argument[0]),*), $operation($($argument[1]),*)]
    };
}

impl Vectors for Avx2 {
    type Shorts = Ints;
    type Sums = __m256i;
    type Floats = Floats;

    methods! {
        fn load(line: &Line) -> Ints =
            [_mm256_loadu_si256(line.as_ptr().cast()), _mm256_loadu_si256(line[16..].as_ptr().cast())];
        fn load_halves(low: &Half, high: &Half) -> Ints = [transmute(*low), transmute(*high)];
        fn wrapping_sub(a: Ints, b: Ints) -> Ints = both!(_mm256_sub_epi16(a, b));
        fn store(a: Ints) -> Line = transmute(a);
        fn wrapping_add(a: Ints, b: Ints) -> Ints = both!(_mm256_add_epi16(a, b));
        fn saturating_add(a: Ints, b: Ints) -> Ints = both!(_mm256_adds_epi16(a, b));
        fn max(a: Ints, b: Ints) -> Ints = both!(_mm256_max_epi16(a, b));
        fn mul_high(a: Ints, b: Ints) -> Ints = both!(_mm256_mulhrs_epi16(a, b));
        fn products(a: Ints, b: Ints) -> __m256i =
            _mm256_add_epi32(_mm256_madd_epi16(a[0], b[0]), _mm256_madd_epi16(a[1], b[1]));
        fn add_sums(a: __m256i, b: __m256i) -> __m256i = _mm256_add_epi32(a, b);
        fn total(a: __m256i) -> i32 = total(a);
        fn to_floats(a: Ints) -> [Floats; 2] = both!(widen(a));
        fn load_floats(floats: &[f32; FLOATS]) -> Floats =
            [_mm256_loadu_ps(floats.as_ptr()), _mm256_loadu_ps(floats[8..].as_ptr())];
        fn store_floats(a: Floats) -> [f32; FLOATS] = transmute(a);
        fn splat(value: f32) -> Floats = [_mm256_set1_ps(value); 2];
        fn add(a: Floats, b: Floats) -> Floats = both!(_mm256_add_ps(a, b));
        fn mul(a: Floats, b: Floats) -> Floats = both!(_mm256_mul_ps(a, b));
        fn sub(a: Floats, b: Floats) -> Floats = both!(_mm256_sub_ps(a, b));
        fn mul_add(a: Floats, b: Floats, c: Floats) -> Floats = both!(_mm256_fmadd_ps(a, b, c));
        fn relu(a: Floats) -> Floats = both!(_mm256_max_ps(a, [_mm256_setzero_ps(); 2]));
        fn sum(a: Floats) -> f32 = sum_halves(a);
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn widen(a: __m256i) -> Floats {
    let halves = [_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a)];
    let ints = both!(_mm256_cvtepi16_epi32(halves));
    both!(_mm256_cvtepi32_ps(ints))
}

#[inline]
#[target_feature(enable = "avx2")]
fn total(a: __m256i) -> i32 {
    let four = _mm_add_epi32(_mm256_castsi256_si128(a), _mm256_extracti128_si256::<1>(a));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn sum_halves([low, high]: Floats) -> f32 {
    let eight = _mm256_add_ps(low, high);
    let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
    let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
    _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
}

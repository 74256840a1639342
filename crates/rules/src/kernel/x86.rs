//! The portable kernel's method, with the four axes in the four lanes of a vector.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{FLIPPABLE, Kernel, RAYS, STEPS};
use crate::{Bitboard, Board, Square};

macro_rules! x86_kernel {
    ($(#[$doc:meta])* $name:ident, $flips:ident, [$($feature:tt),*]) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name(());

        impl $name {
            pub(super) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        impl Kernel for $name {
            #[inline(always)]
            fn run<R>(self, body: impl FnOnce() -> R) -> R {
                #[inline]
                $(#[target_feature(enable = $feature)])*
                fn enabled<R>(body: impl FnOnce() -> R) -> R {
                    body()
                }
                // SAFETY: only `detect` makes a `self`, after finding these features.
                unsafe { enabled(body) }
            }

            #[inline(always)]
            fn legal_moves(self, board: Board) -> Bitboard {
                // SAFETY: as in `run`; every kernel here has AVX2.
                unsafe { legal_moves(board) }
            }

            #[inline(always)]
            fn flips(self, board: Board, square: Square) -> Bitboard {
                // SAFETY: as in `run`.
                unsafe { $flips(board, square) }
            }
        }
    };
}

x86_kernel!(
    /// The kernel for CPUs with AVX2, FMA and the bit-manipulation instructions.
    Avx2,
    flips_avx2,
    ["avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt"]
);

x86_kernel!(
    /// The kernel for CPUs that also have AVX-512 F, CD, BW, DQ and VL.
    Avx512,
    flips_avx512,
    [
        "avx2", "fma", "bmi1", "bmi2", "lzcnt", "popcnt", "avx512f", "avx512cd", "avx512bw",
        "avx512dq", "avx512vl"
    ]
);

#[inline]
#[target_feature(enable = "avx2")]
fn legal_moves(board: Board) -> Bitboard {
    let (one, mover) = (lanes(STEPS), splat(board.mover()));
    let two = _mm256_add_epi64(one, one);
    let targets = _mm256_and_si256(splat(board.opponent()), lanes(FLIPPABLE));
    let up_pairs = _mm256_and_si256(targets, _mm256_sllv_epi64(targets, one));
    let down_pairs = _mm256_srlv_epi64(up_pairs, one);
    let mut up = _mm256_and_si256(targets, _mm256_sllv_epi64(mover, one));
    let mut down = _mm256_and_si256(targets, _mm256_srlv_epi64(mover, one));
    up = _mm256_or_si256(up, _mm256_and_si256(targets, _mm256_sllv_epi64(up, one)));
    down = _mm256_or_si256(down, _mm256_and_si256(targets, _mm256_srlv_epi64(down, one)));
    for _ in 0..2 {
        up = _mm256_or_si256(up, _mm256_and_si256(up_pairs, _mm256_sllv_epi64(up, two)));
        down = _mm256_or_si256(down, _mm256_and_si256(down_pairs, _mm256_srlv_epi64(down, two)));
    }
    union(_mm256_sllv_epi64(up, one), _mm256_srlv_epi64(down, one)) & board.empty()
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips_avx2(board: Board, square: Square) -> Bitboard {
    let (mover, opponent) = (splat(board.mover()), splat(board.opponent()));
    let rays = lanes(RAYS[square.index()].down);
    // Without a vector count of leading zeros, smear the stops down their rays instead.
    let mut beyond = _mm256_andnot_si256(opponent, rays);
    let mut stride = lanes(STEPS);
    for _ in 0..3 {
        beyond = _mm256_or_si256(beyond, _mm256_srlv_epi64(beyond, stride));
        stride = _mm256_add_epi64(stride, stride);
    }
    let runs = _mm256_andnot_si256(beyond, rays);
    let anchors = _mm256_and_si256(_mm256_srlv_epi64(runs, lanes(STEPS)), rays);
    let down = unless_zero(_mm256_and_si256(anchors, mover), runs);
    union(flips_up(mover, opponent, square), down)
}

#[inline]
#[target_feature(enable = "avx2,avx512f,avx512cd,avx512vl")]
fn flips_avx512(board: Board, square: Square) -> Bitboard {
    let (mover, opponent) = (splat(board.mover()), splat(board.opponent()));
    let rays = lanes(RAYS[square.index()].down);
    let stops = _mm256_lzcnt_epi64(_mm256_andnot_si256(opponent, rays));
    let anchors = _mm256_and_si256(_mm256_srlv_epi64(_mm256_set1_epi64x(i64::MIN), stops), mover);
    let above = _mm256_sub_epi64(_mm256_setzero_si256(), _mm256_add_epi64(anchors, anchors));
    union(flips_up(mover, opponent, square), _mm256_and_si256(above, rays))
}

/// The flips along the four rays of rising index.
#[inline]
#[target_feature(enable = "avx2")]
fn flips_up(mover: __m256i, opponent: __m256i, square: Square) -> __m256i {
    let rays = lanes(RAYS[square.index()].up);
    let stops = _mm256_andnot_si256(opponent, rays);
    let to_first_stop = _mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1)));
    let reach = _mm256_and_si256(to_first_stop, rays);
    unless_zero(_mm256_and_si256(reach, mover), _mm256_and_si256(reach, opponent))
}

/// `values`, cleared in the lanes where `test` is zero.
#[inline]
#[target_feature(enable = "avx2")]
fn unless_zero(test: __m256i, values: __m256i) -> __m256i {
    _mm256_andnot_si256(_mm256_cmpeq_epi64(test, _mm256_setzero_si256()), values)
}

/// The squares in any lane of either vector.
#[inline]
#[target_feature(enable = "avx2")]
fn union(a: __m256i, b: __m256i) -> Bitboard {
    let four = _mm256_or_si256(a, b);
    let two = _mm_or_si128(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
    Bitboard(_mm_cvtsi128_si64(_mm_or_si128(two, _mm_unpackhi_epi64(two, two))) as u64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_setr_epi64x(a as i64, b as i64, c as i64, d as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
fn splat(squares: Bitboard) -> __m256i {
    _mm256_set1_epi64x(squares.0 as i64)
}

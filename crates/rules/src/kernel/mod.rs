//! Move generation for each instruction set, chosen at run time.
//!
//! [`Board`]'s methods choose on every call, which costs a few cycles. A hot loop instead is
//! generic over a [`Kernel`], chooses once with [`with_kernel!`](crate::with_kernel), and wraps
//! its body in [`Kernel::run`] so that the kernel is inlined into it.
//!
//! ```
//! use outflank_rules::{Board, kernel::{Kernel, Simd}, with_kernel};
//!
//! let moves = with_kernel!(Simd::active(), |kernel| kernel.legal_moves(Board::START));
//! assert_eq!(moves.len(), 4);
//! ```

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::{fmt, sync::OnceLock};

#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};

use crate::{Bitboard, Board, Square};

/// Move generation in one instruction set. Holding a value proves that the CPU has that set.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// Calls `body` from a function compiled for this instruction set. Only what is inlined into
    /// that function gains, so mark the closure and its callees `#[inline(always)]`.
    fn run<R>(self, body: impl FnOnce() -> R) -> R;

    /// The squares on which the mover may place a disc.
    fn legal_moves(self, board: Board) -> Bitboard;

    /// The discs that a disc of the mover on the empty `square` would flip.
    fn flips(self, board: Board, square: Square) -> Bitboard;

    /// The board after the legal move `square`, as the other side sees it.
    #[inline(always)]
    fn play(self, board: Board, square: Square) -> Board {
        board.play_flipping(square, self.flips(board, square))
    }
}

/// An instruction set that this CPU has, with its kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// Any CPU.
    Portable(Portable),
    /// x86-64-v3.
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// x86-64-v4.
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// 64-bit ARM.
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

/// Starts to bring `value` into the cache, on CPUs for which Rust has a way to ask.
#[inline(always)]
#[doc(hidden)]
#[allow(unsafe_code)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

static ACTIVE: OnceLock<Simd> = OnceLock::new();

impl Simd {
    /// The sets that this CPU has, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Some(Self::Neon(Neon)),
        ]
        .into_iter()
        .flatten()
    }

    /// The set that this process uses: the fastest, unless another was [activated](Self::activate).
    #[inline(always)]
    pub fn active() -> Self {
        *ACTIVE.get_or_init(|| Self::available().last().unwrap_or(Self::Portable(Portable)))
    }

    /// Makes this the set that the process uses. Returns false if it has already used another.
    pub fn activate(self) -> bool {
        *ACTIVE.get_or_init(|| self) == self
    }

    /// `portable`, `avx2`, `avx512` or `neon`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Evaluates an expression with the kernel of a [`Simd`](crate::kernel::Simd), compiling it once
/// for each kernel type.
#[macro_export]
macro_rules! with_kernel {
    ($simd:expr, |$kernel:ident| $body:expr) => {
        match $simd {
            $crate::kernel::Simd::Portable($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::Simd::Avx2($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::Simd::Avx512($kernel) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::kernel::Simd::Neon($kernel) => $body,
        }
    };
}

/// The index step along each of the four axes.
const STEPS: [u64; 4] = [1, 7, 8, 9];

/// For each axis, the squares that can be outflanked along it. Masking with these also stops a
/// shift from wrapping round the border.
const FLIPPABLE: [u64; 4] =
    [0x7e7e_7e7e_7e7e_7e7e, 0x007e_7e7e_7e7e_7e00, 0x00ff_ffff_ffff_ff00, 0x007e_7e7e_7e7e_7e00];

/// The squares in line with one square, by axis: those with a higher and with a lower index.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Rays {
    up: [u64; 4],
    down: [u64; 4],
}

static RAYS: [Rays; 64] = {
    const fn ray(from: usize, (right, down): (i32, i32)) -> u64 {
        let (mut column, mut row) = (from as i32 % 8 + right, from as i32 / 8 + down);
        let mut squares = 0;
        while 0 <= column && column < 8 && 0 <= row && row < 8 {
            squares |= 1 << (8 * row + column);
            (column, row) = (column + right, row + down);
        }
        squares
    }
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut i = 0;
    while i < 64 {
        rays[i].up = [ray(i, (1, 0)), ray(i, (-1, 1)), ray(i, (0, 1)), ray(i, (1, 1))];
        rays[i].down = [ray(i, (-1, 0)), ray(i, (1, -1)), ray(i, (0, -1)), ray(i, (-1, -1))];
        i += 1;
    }
    rays
};

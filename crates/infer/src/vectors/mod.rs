//! The vector operations of the forward passes, for each kernel. A vector is always 64 bytes,
//! however many registers that takes, so that every kernel does the same arithmetic.

/// Defines methods whose bodies are intrinsics of the kernel's instruction set, or casts between
/// vectors and arrays.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! methods {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        #[allow(clippy::missing_transmute_annotations, reason = "the signature has the types")]
        fn $name(self, $($argument: $type),*) -> $result {
            // SAFETY: `self` proves that the CPU has the instructions, and any bits are valid
            // for vectors and for arrays of numbers.
            unsafe { $body }
        }
    )*};
}

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use outflank_rules::kernel::Kernel;

/// The 16-bit integers in a vector.
pub const SHORTS: usize = 32;
/// The floats in a vector.
pub const FLOATS: usize = 16;

/// A vector in memory.
pub type Line = [i16; SHORTS];
/// Half of one.
pub type Half = [i16; SHORTS / 2];

/// A kernel's vector types and operations.
pub trait Vectors: Kernel {
    /// 16-bit integers.
    type Shorts: Copy;
    /// 32-bit integers, of which only the total matters.
    type Sums: Copy;
    /// Floats.
    type Floats: Copy;

    fn load(self, line: &Line) -> Self::Shorts;
    fn load_halves(self, low: &Half, high: &Half) -> Self::Shorts;
    fn store(self, a: Self::Shorts) -> Line;
    fn wrapping_add(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn wrapping_sub(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn saturating_add(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn max(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// Each product over 2¹⁵, rounded. Kernels differ where both numbers are −2¹⁵.
    fn mul_high(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;

    fn products(self, a: Self::Shorts, b: Self::Shorts) -> Self::Sums;
    fn add_sums(self, a: Self::Sums, b: Self::Sums) -> Self::Sums;
    fn total(self, a: Self::Sums) -> i32;

    fn to_floats(self, a: Self::Shorts) -> [Self::Floats; 2];
    fn load_floats(self, floats: &[f32; FLOATS]) -> Self::Floats;
    fn store_floats(self, a: Self::Floats) -> [f32; FLOATS];
    fn splat(self, value: f32) -> Self::Floats;
    fn add(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn mul(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    fn sub(self, a: Self::Floats, b: Self::Floats) -> Self::Floats;
    /// a · b + c. It is rounded once where that is faster, and so differs between kernels.
    fn mul_add(self, a: Self::Floats, b: Self::Floats, c: Self::Floats) -> Self::Floats;
    fn relu(self, a: Self::Floats) -> Self::Floats;
    /// Adds the upper half to the lower, again and again.
    fn sum(self, a: Self::Floats) -> f32;
}

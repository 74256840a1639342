use std::array::from_fn;

use outflank_rules::kernel::Portable;

use super::{FLOATS, Half, Line, Vectors};

type Floats = [f32; FLOATS];

impl Vectors for Portable {
    type Shorts = Line;
    type Sums = i32;
    type Floats = Floats;

    #[inline(always)]
    fn load(self, line: &Line) -> Line {
        *line
    }

    #[inline(always)]
    fn load_halves(self, low: &Half, high: &Half) -> Line {
        bytemuck::cast([*low, *high])
    }

    #[inline(always)]
    fn wrapping_sub(self, a: Line, b: Line) -> Line {
        from_fn(|i| a[i].wrapping_sub(b[i]))
    }

    #[inline(always)]
    fn store(self, a: Line) -> Line {
        a
    }

    #[inline(always)]
    fn wrapping_add(self, a: Line, b: Line) -> Line {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn saturating_add(self, a: Line, b: Line) -> Line {
        from_fn(|i| a[i].saturating_add(b[i]))
    }

    #[inline(always)]
    fn max(self, a: Line, b: Line) -> Line {
        from_fn(|i| a[i].max(b[i]))
    }

    #[inline(always)]
    fn mul_high(self, a: Line, b: Line) -> Line {
        from_fn(|i| ((i32::from(a[i]) * i32::from(b[i]) + (1 << 14)) >> 15) as i16)
    }

    #[inline(always)]
    fn products(self, a: Line, b: Line) -> i32 {
        a.iter().zip(&b).fold(0, |sum, (&a, &b)| sum.wrapping_add(i32::from(a) * i32::from(b)))
    }

    #[inline(always)]
    fn add_sums(self, a: i32, b: i32) -> i32 {
        a.wrapping_add(b)
    }

    #[inline(always)]
    fn total(self, a: i32) -> i32 {
        a
    }

    #[inline(always)]
    fn to_floats(self, a: Line) -> [Floats; 2] {
        [from_fn(|i| a[i].into()), from_fn(|i| a[FLOATS + i].into())]
    }

    #[inline(always)]
    fn load_floats(self, floats: &Floats) -> Floats {
        *floats
    }

    #[inline(always)]
    fn store_floats(self, a: Floats) -> Floats {
        a
    }

    #[inline(always)]
    fn splat(self, value: f32) -> Floats {
        [value; FLOATS]
    }

    #[inline(always)]
    fn add(self, a: Floats, b: Floats) -> Floats {
        from_fn(|i| a[i] + b[i])
    }

    #[inline(always)]
    fn mul(self, a: Floats, b: Floats) -> Floats {
        from_fn(|i| a[i] * b[i])
    }

    #[inline(always)]
    fn sub(self, a: Floats, b: Floats) -> Floats {
        from_fn(|i| a[i] - b[i])
    }

    #[inline(always)]
    fn mul_add(self, a: Floats, b: Floats, c: Floats) -> Floats {
        // Elsewhere the fused form may be a call into a library.
        let fused = cfg!(target_arch = "aarch64");
        from_fn(|i| if fused { a[i].mul_add(b[i], c[i]) } else { a[i] * b[i] + c[i] })
    }

    #[inline(always)]
    fn relu(self, a: Floats) -> Floats {
        from_fn(|i| if a[i] > 0.0 { a[i] } else { 0.0 })
    }

    #[inline(always)]
    fn sum(self, a: Floats) -> f32 {
        let eight: [f32; 8] = from_fn(|i| a[i] + a[i + 8]);
        let four: [f32; 4] = from_fn(|i| eight[i] + eight[i + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }
}

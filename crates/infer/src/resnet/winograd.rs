//! Winograd's F(4×4, 3×3), with the points of Lavin and Gray (2016): 0, ±1, ±2 and infinity.
//!
//! Each quarter of the board, with its border, becomes 6×6 frequencies, and so does a kernel. The
//! convolution is then one product for each frequency: 36 for 16 squares, where the plain way
//! takes 144. Every transform here is of one line, and [`both_ways`] applies it to a grid.

use crate::vectors::Vectors;

/// The frequencies of half a line.
pub(super) const POINTS: usize = 6;

/// Applies `line` to each row of a grid, and then to each column of the result.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "iterators' closures are not inlined into a kernel")]
pub(super) fn both_ways<V: Vectors, const FROM: usize, const TO: usize>(
    v: V,
    line: impl Fn(V, [V::Floats; FROM]) -> [V::Floats; TO],
    load: impl Fn(usize, usize) -> V::Floats,
    mut store: impl FnMut(usize, usize, V::Floats),
) {
    let mut values = [v.splat(0.0); FROM];
    let mut rows = [[v.splat(0.0); TO]; FROM];
    for row in 0..FROM {
        for column in 0..FROM {
            values[column] = load(row, column);
        }
        rows[row] = line(v, values);
    }
    for column in 0..TO {
        for row in 0..FROM {
            values[row] = rows[row][column];
        }
        let result = line(v, values);
        for row in 0..TO {
            store(row, column, result[row]);
        }
    }
}

/// `factor` · a + b.
#[inline(always)]
fn scaled<V: Vectors>(v: V, factor: f32, a: V::Floats, b: V::Floats) -> V::Floats {
    v.mul_add(v.splat(factor), a, b)
}

/// From a line of the input to the frequencies of its two halves.
#[inline(always)]
pub(super) fn input<V: Vectors>(v: V, d: [V::Floats; 8]) -> [V::Floats; 2 * POINTS] {
    #[inline(always)]
    fn half<V: Vectors>(v: V, d: [V::Floats; POINTS]) -> [V::Floats; POINTS] {
        let (even, odd) = (scaled(v, -4.0, d[2], d[4]), scaled(v, -4.0, d[1], d[3]));
        let (near, far) = (v.sub(d[3], d[1]), v.sub(d[4], d[2]));
        [
            scaled(v, 4.0, d[0], scaled(v, -5.0, d[2], d[4])),
            v.add(even, odd),
            v.sub(even, odd),
            scaled(v, 2.0, near, far),
            scaled(v, -2.0, near, far),
            scaled(v, 4.0, d[1], scaled(v, -5.0, d[3], d[5])),
        ]
    }
    let zero = v.splat(0.0);
    join(
        half(v, [zero, d[0], d[1], d[2], d[3], d[4]]),
        half(v, [d[3], d[4], d[5], d[6], d[7], zero]),
    )
}

/// From the products' frequencies to a line of the output.
#[inline(always)]
pub(super) fn output<V: Vectors>(v: V, m: [V::Floats; 2 * POINTS]) -> [V::Floats; 8] {
    #[inline(always)]
    fn half<V: Vectors>(v: V, m: &[V::Floats]) -> [V::Floats; 4] {
        let (sum_1, gap_1) = (v.add(m[1], m[2]), v.sub(m[1], m[2]));
        let (sum_2, gap_2) = (v.add(m[3], m[4]), v.sub(m[3], m[4]));
        [
            v.add(m[0], v.add(sum_1, sum_2)),
            scaled(v, 2.0, gap_2, gap_1),
            scaled(v, 4.0, sum_2, sum_1),
            v.add(m[5], scaled(v, 8.0, gap_2, gap_1)),
        ]
    }
    let (a, b) = (half(v, &m[..POINTS]), half(v, &m[POINTS..]));
    [a[0], a[1], a[2], a[3], b[0], b[1], b[2], b[3]]
}

/// The transpose of [`output`], which carries a gradient back through it.
#[inline(always)]
pub(super) fn output_gradient<V: Vectors>(v: V, y: [V::Floats; 8]) -> [V::Floats; 2 * POINTS] {
    #[inline(always)]
    fn half<V: Vectors>(v: V, y: &[V::Floats]) -> [V::Floats; POINTS] {
        let (even_1, odd_1) = (v.add(y[0], y[2]), v.add(y[1], y[3]));
        let (even_2, odd_2) = (scaled(v, 4.0, y[2], y[0]), scaled(v, 4.0, y[3], y[1]));
        [
            y[0],
            v.add(even_1, odd_1),
            v.sub(even_1, odd_1),
            scaled(v, 2.0, odd_2, even_2),
            scaled(v, -2.0, odd_2, even_2),
            y[3],
        ]
    }
    join(half(v, &y[..4]), half(v, &y[4..]))
}

/// From a line of a kernel to its frequencies.
#[inline(always)]
pub(super) fn kernel<V: Vectors>(v: V, g: [V::Floats; 3]) -> [V::Floats; POINTS] {
    let (even_1, even_2) = (v.add(g[0], g[2]), scaled(v, 4.0, g[2], g[0]));
    [
        v.mul(v.splat(0.25), g[0]),
        v.mul(v.splat(-1.0 / 6.0), v.add(even_1, g[1])),
        v.mul(v.splat(-1.0 / 6.0), v.sub(even_1, g[1])),
        v.mul(v.splat(1.0 / 24.0), scaled(v, 2.0, g[1], even_2)),
        v.mul(v.splat(1.0 / 24.0), scaled(v, -2.0, g[1], even_2)),
        g[2],
    ]
}

/// The transpose of [`kernel`].
#[inline(always)]
pub(super) fn kernel_gradient<V: Vectors>(v: V, u: [V::Floats; POINTS]) -> [V::Floats; 3] {
    let (at_1, at_2) = (v.splat(-1.0 / 6.0), v.splat(1.0 / 24.0));
    let (sum_1, gap_1) = (v.mul(at_1, v.add(u[1], u[2])), v.mul(at_1, v.sub(u[1], u[2])));
    let (sum_2, gap_2) = (v.mul(at_2, v.add(u[3], u[4])), v.mul(at_2, v.sub(u[3], u[4])));
    [
        scaled(v, 0.25, u[0], v.add(sum_1, sum_2)),
        scaled(v, 2.0, gap_2, gap_1),
        v.add(u[5], scaled(v, 4.0, sum_2, sum_1)),
    ]
}

#[inline(always)]
fn join<T: Copy>(a: [T; POINTS], b: [T; POINTS]) -> [T; 2 * POINTS] {
    [a[0], a[1], a[2], a[3], a[4], a[5], b[0], b[1], b[2], b[3], b[4], b[5]]
}

//! A 3×3 convolution over the board, and its gradients, as channels-last matrix products between
//! [Winograd transforms](super::winograd).

// Only closures that are marked for it are sure to be inlined into a kernel: not an iterator's, and
// not a function that is passed by name.
#![allow(clippy::needless_range_loop, clippy::redundant_closure)]

use outflank_rules::{
    kernel::{Kernel, Simd},
    with_kernel,
};

use super::{
    LANE, Lane, TAPS,
    winograd::{self, POINTS, both_ways},
};
use crate::vectors::Vectors;

/// The boards that are multiplied together. With fewer, the weights are fetched more often, and
/// with more, the frequencies of a 32-channel layer no longer fit in the second-level cache.
pub const GROUP: usize = 4;

const FREQUENCIES: usize = POINTS * POINTS;
const QUARTERS: usize = 4;
/// The rows of frequencies that a board has.
const ROWS: usize = FREQUENCIES * QUARTERS;

/// A layer's kernels and biases, ready to be applied.
#[derive(Clone, Debug)]
pub struct Convolution {
    inputs: usize,
    /// `[frequencies, output lanes, inputs]`.
    kernels: Vec<Lane>,
    biases: Vec<Lane>,
}

/// What becomes of a convolution's result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finish {
    /// It is added to what the output holds.
    pub add: bool,
    /// Then its negative values become zero.
    pub relu: bool,
}

/// Room for the frequencies of a group of boards: `[boards, frequencies, quarters, lanes]`.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    inputs: Vec<Lane>,
    outputs: Vec<Lane>,
}

impl Scratch {
    fn rooms(&mut self, boards: usize, lanes: [usize; 2]) -> [&mut [Lane]; 2] {
        [(&mut self.inputs, lanes[0]), (&mut self.outputs, lanes[1])].map(|(room, lanes)| {
            let len = boards * ROWS * lanes;
            room.resize(len.max(room.len()), Lane::default());
            &mut room[..len]
        })
    }
}

impl Convolution {
    /// From `[3, 3, inputs, outputs]` kernels and a bias for each output, in whole lanes.
    pub fn new(kernels: &[f32], biases: &[f32]) -> Self {
        let (taps, biases) = (kernels.as_chunks::<LANE>().0, biases.as_chunks().0);
        let (lanes, inputs) = (biases.len(), taps.len() / TAPS / biases.len());
        let mut kernels = vec![Lane::default(); FREQUENCIES * lanes * inputs];
        with_kernel!(Simd::active(), |v| v.run(
            #[inline(always)]
            || for at in 0..inputs * lanes {
                let place = at % lanes * inputs + at / lanes;
                both_ways(
                    v,
                    #[inline(always)]
                    |v, line| winograd::kernel(v, line),
                    #[inline(always)]
                    |row, column| v.load_floats(&taps[(3 * row + column) * inputs * lanes + at]),
                    #[inline(always)]
                    |row, column, value| {
                        let frequency = POINTS * row + column;
                        kernels[frequency * lanes * inputs + place].0 = v.store_floats(value);
                    },
                );
            }
        ));
        Self { inputs, kernels, biases: biases.iter().copied().map(Lane).collect() }
    }

    /// The convolution that carries a gradient back through `[3, 3, channels, channels]` kernels.
    pub fn transposed(kernels: &[f32], channels: usize) -> Self {
        let mut turned = Vec::with_capacity(kernels.len());
        for tap in kernels.chunks(channels * channels).rev() {
            for output in 0..channels {
                turned.extend(tap[output..].iter().step_by(channels));
            }
        }
        Self::new(&turned, &vec![0.0; channels])
    }

    /// Convolves whole boards. Each one's result does not depend on the others.
    pub fn apply(
        &self,
        simd: Simd,
        (input, output): (&[Lane], &mut [Lane]),
        finish: Finish,
        scratch: &mut Scratch,
    ) {
        let lanes = [self.inputs.div_ceil(LANE), self.biases.len()];
        let [from, to] = lanes.map(|lanes| GROUP * 64 * lanes);
        for (input, output) in input.chunks(from).zip(output.chunks_mut(to)) {
            let [inputs, products] = scratch.rooms(input.len() / (64 * lanes[0]), lanes);
            transform_input(simd, input, inputs, lanes[0]);
            with_kernel!(simd, |v| v.run(
                #[inline(always)]
                || self.multiply(v, inputs, products)
            ));
            with_kernel!(simd, |v| v.run(
                #[inline(always)]
                || self.transform_output(v, products, output, finish)
            ));
        }
    }

    #[inline(always)]
    fn multiply<V: Vectors>(&self, v: V, inputs: &[Lane], products: &mut [Lane]) {
        let (count, lanes) = (self.inputs, self.biases.len());
        let (inputs, stride) =
            (bytemuck::cast_slice::<_, f32>(inputs), count.next_multiple_of(LANE));
        let boards = products.len() / (ROWS * lanes);
        for frequency in 0..FREQUENCIES {
            for lane in 0..lanes {
                let kernels = &self.kernels[(frequency * lanes + lane) * count..][..count];
                for board in 0..boards {
                    let first = board * ROWS + frequency * QUARTERS;
                    let rows = [0, 1, 2, 3].map(|row| &inputs[(first + row) * stride..][..count]);
                    let mut sums = [v.splat(0.0); QUARTERS];
                    for input in 0..count {
                        let kernel = v.load_floats(&kernels[input].0);
                        for row in 0..QUARTERS {
                            sums[row] = v.mul_add(v.splat(rows[row][input]), kernel, sums[row]);
                        }
                    }
                    for row in 0..QUARTERS {
                        products[(first + row) * lanes + lane].0 = v.store_floats(sums[row]);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn transform_output<V: Vectors>(
        &self,
        v: V,
        products: &[Lane],
        output: &mut [Lane],
        finish: Finish,
    ) {
        let lanes = self.biases.len();
        for (products, output) in products.chunks(ROWS * lanes).zip(output.chunks_mut(64 * lanes)) {
            for lane in 0..lanes {
                let bias = v.load_floats(&self.biases[lane].0);
                both_ways(
                    v,
                    #[inline(always)]
                    |v, line| winograd::output(v, line),
                    #[inline(always)]
                    |row, column| v.load_floats(&products[row_of(row, column) * lanes + lane].0),
                    #[inline(always)]
                    |row, column, value| {
                        let out = &mut output[(8 * row + column) * lanes + lane].0;
                        let value = v.add(value, bias);
                        let value =
                            if finish.add { v.add(value, v.load_floats(out)) } else { value };
                        *out = v.store_floats(if finish.relu { v.relu(value) } else { value });
                    },
                );
            }
        }
    }
}

/// The gradient of a layer's kernels.
#[derive(Clone, Debug, Default)]
pub struct KernelGradient {
    /// `[frequencies, inputs, output lanes]`, with the inputs rounded up to whole blocks.
    sums: Vec<Lane>,
}

/// The inputs whose sums stay in registers together.
const BLOCK: usize = 4;

impl KernelGradient {
    /// Writes the gradient of `[3, 3, inputs, outputs]` kernels, given the boards that went into
    /// them and the gradient of those that came out.
    pub fn compute(
        &mut self,
        (input, output): (&[Lane], &[Lane]),
        [inputs, outputs]: [usize; 2],
        kernels: &mut [f32],
        scratch: &mut Scratch,
    ) {
        let (simd, lanes) = (Simd::active(), [inputs.div_ceil(LANE), outputs / LANE]);
        let per_frequency = inputs.next_multiple_of(BLOCK) * lanes[1];
        self.sums.clear();
        self.sums.resize(FREQUENCIES * per_frequency, Lane::default());
        let [from, to] = lanes.map(|lanes| GROUP * 64 * lanes);
        for (input, output) in input.chunks(from).zip(output.chunks(to)) {
            let [inputs, outputs] = scratch.rooms(input.len() / (64 * lanes[0]), lanes);
            transform_input(simd, input, inputs, lanes[0]);
            with_kernel!(simd, |v| v.run(
                #[inline(always)]
                || {
                    to_frequencies(
                        v,
                        #[inline(always)]
                        |v, line| winograd::output_gradient(v, line),
                        (output, outputs),
                        lanes[1],
                    );
                    self.accumulate(v, inputs, outputs, lanes);
                }
            ));
        }
        let taps = kernels.as_chunks_mut::<LANE>().0;
        let per_tap = inputs * lanes[1];
        with_kernel!(simd, |v| v.run(
            #[inline(always)]
            || for at in 0..per_tap {
                both_ways(
                    v,
                    #[inline(always)]
                    |v, line| winograd::kernel_gradient(v, line),
                    #[inline(always)]
                    |row, column| {
                        v.load_floats(&self.sums[(POINTS * row + column) * per_frequency + at].0)
                    },
                    #[inline(always)]
                    |row, column, sum| {
                        taps[(3 * row + column) * per_tap + at] = v.store_floats(sum)
                    },
                );
            }
        ));
    }

    #[inline(always)]
    fn accumulate<V: Vectors>(
        &mut self,
        v: V,
        inputs: &[Lane],
        outputs: &[Lane],
        [input_lanes, lanes]: [usize; 2],
    ) {
        let inputs = bytemuck::cast_slice::<_, [f32; BLOCK]>(inputs);
        let (stride, boards) = (input_lanes * LANE / BLOCK, outputs.len() / (ROWS * lanes));
        let per_frequency = self.sums.len() / FREQUENCIES;
        for (frequency, sums) in self.sums.chunks_mut(per_frequency).enumerate() {
            for (block, sums) in sums.chunks_mut(BLOCK * lanes).enumerate() {
                for lane in 0..lanes {
                    let mut totals = [v.splat(0.0); BLOCK];
                    for at in 0..BLOCK {
                        totals[at] = v.load_floats(&sums[at * lanes + lane].0);
                    }
                    for board in 0..boards {
                        for quarter in 0..QUARTERS {
                            let row = board * ROWS + frequency * QUARTERS + quarter;
                            let output = v.load_floats(&outputs[row * lanes + lane].0);
                            let input = &inputs[row * stride + block];
                            for at in 0..BLOCK {
                                totals[at] = v.mul_add(v.splat(input[at]), output, totals[at]);
                            }
                        }
                    }
                    for at in 0..BLOCK {
                        sums[at * lanes + lane].0 = v.store_floats(totals[at]);
                    }
                }
            }
        }
    }
}

fn transform_input(simd: Simd, boards: &[Lane], frequencies: &mut [Lane], lanes: usize) {
    with_kernel!(simd, |v| v.run(
        #[inline(always)]
        || to_frequencies(
            v,
            #[inline(always)]
            |v, line| winograd::input(v, line),
            (boards, frequencies),
            lanes
        )
    ));
}

#[inline(always)]
fn to_frequencies<V: Vectors>(
    v: V,
    line: impl Fn(V, [V::Floats; 8]) -> [V::Floats; 2 * POINTS] + Copy,
    (boards, frequencies): (&[Lane], &mut [Lane]),
    lanes: usize,
) {
    for (board, frequencies) in boards.chunks(64 * lanes).zip(frequencies.chunks_mut(ROWS * lanes))
    {
        for lane in 0..lanes {
            both_ways(
                v,
                line,
                #[inline(always)]
                |row, column| v.load_floats(&board[(8 * row + column) * lanes + lane].0),
                #[inline(always)]
                |row, column, value| {
                    frequencies[row_of(row, column) * lanes + lane].0 = v.store_floats(value);
                },
            );
        }
    }
}

/// Where a cell of a board's 12×12 grid of frequencies lies among its rows.
#[inline(always)]
const fn row_of(row: usize, column: usize) -> usize {
    let frequency = POINTS * (row % POINTS) + column % POINTS;
    QUARTERS * frequency + 2 * (row / POINTS) + column / POINTS
}

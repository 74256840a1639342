use std::ops::Range;

use outflank_rules::Board;

use super::features::ROWS;
use crate::{OUTPUTS, SIDES};

/// The hidden units of the value heads.
pub const HIDDEN: usize = 32;
/// The stages of a game, each with its own output layer.
pub const PHASES: usize = 16;

/// The stage of the game that a board is in: one for every four empty squares.
#[inline(always)]
pub fn phase(board: Board) -> usize {
    (board.empties() / 4).min(PHASES - 1)
}

/// The size of a pattern network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
}

impl Shape {
    /// The widths that have kernels.
    pub const WIDTHS: [usize; 2] = [16, 32];
    pub(crate) const SMALLEST: Self = Self { width: Self::WIDTHS[0] };

    /// A network with `width` numbers in a table row, if that is one of [`Self::WIDTHS`].
    pub fn new(width: usize) -> Option<Self> {
        Self::WIDTHS.contains(&width).then_some(Self { width })
    }

    pub(crate) const fn of_lines(lines: usize) -> Self {
        Self { width: lines * crate::vectors::SHORTS / SIDES }
    }

    /// The numbers in a table row.
    pub const fn width(self) -> usize {
        self.width
    }

    /// The numbers in the table.
    pub const fn table_len(self) -> usize {
        ROWS * self.width
    }

    /// The numbers in all the [`HeadTensor`]s.
    pub fn head_len(self) -> usize {
        HeadTensor::ALL.iter().map(|tensor| tensor.len(self)).sum()
    }
}

/// Evaluates an expression with a shape's width as a constant.
#[doc(hidden)]
#[macro_export]
macro_rules! with_width {
    ($shape:expr, |$width:ident| $body:expr) => {
        match $shape.width() {
            16 => {
                const $width: usize = 16;
                $body
            }
            _ => {
                const $width: usize = 32;
                $body
            }
        }
    };
}

/// A weight matrix of the heads. All of them are kept end to end in one vector, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeadTensor {
    /// From a view's activations to the logit of each square as that view sees it.
    Policy,
    /// From the activations, averaged over the views, to the hidden units.
    Hidden,
    /// The hidden units' biases.
    HiddenBias,
    /// From the averaged activations straight to each phase's outputs.
    Skip,
    /// From the hidden units to each phase's outputs.
    Output,
    /// The outputs' biases.
    OutputBias,
}

impl HeadTensor {
    /// All of them, in their order.
    pub const ALL: [Self; 6] =
        [Self::Policy, Self::Hidden, Self::HiddenBias, Self::Skip, Self::Output, Self::OutputBias];

    /// Its name in a file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Policy => "policy",
            Self::Hidden => "hidden",
            Self::HiddenBias => "hidden_bias",
            Self::Skip => "skip",
            Self::Output => "output",
            Self::OutputBias => "output_bias",
        }
    }

    /// Its rows and columns.
    pub const fn dims(self, Shape { width }: Shape) -> [usize; 2] {
        let activations = SIDES * width;
        match self {
            Self::Policy => [64, activations],
            Self::Hidden => [activations, HIDDEN],
            Self::HiddenBias => [1, HIDDEN],
            Self::Skip => [PHASES * OUTPUTS, activations],
            Self::Output => [PHASES * OUTPUTS, HIDDEN],
            Self::OutputBias => [1, PHASES * OUTPUTS],
        }
    }

    /// Where it lies in the vector.
    #[inline]
    pub fn range(self, shape: Shape) -> Range<usize> {
        let start = Self::ALL[..self as usize].iter().map(|tensor| tensor.len(shape)).sum();
        start..start + self.len(shape)
    }

    const fn len(self, shape: Shape) -> usize {
        let [rows, columns] = self.dims(shape);
        rows * columns
    }
}

use std::ops::Range;

use outflank_rules::Board;
use serde::{Deserialize, Serialize};

use crate::features::ROWS;

/// A board is looked up twice: as its mover sees it, and as the other side would.
pub const SIDES: usize = 2;
/// The hidden units of the value heads.
pub const HIDDEN: usize = 32;
/// The stages of a game, each with its own output layer.
pub const PHASES: usize = 16;
/// The outputs of a phase: the margin, then the logits of a win, a draw and a loss.
pub const OUTPUTS: usize = 4;
/// The discs that a margin output of 1 stands for.
pub const VALUE_UNIT: f32 = 16.0;

/// The stage of the game that a board is in: one for every four empty squares.
#[inline(always)]
pub fn phase(board: Board) -> usize {
    (board.empties() / 4).min(PHASES - 1)
}

/// The size of a pattern network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Architecture {
    width: usize,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Stored {
    Pattern { width: usize },
}

impl From<Architecture> for Stored {
    fn from(Architecture { width }: Architecture) -> Self {
        Self::Pattern { width }
    }
}

impl TryFrom<Stored> for Architecture {
    type Error = String;

    fn try_from(Stored::Pattern { width }: Stored) -> Result<Self, String> {
        Self::new(width).ok_or_else(|| format!("a row cannot have {width} numbers"))
    }
}

impl Default for Architecture {
    fn default() -> Self {
        Self { width: 16 }
    }
}

impl Architecture {
    /// The widths that have kernels.
    pub const WIDTHS: [usize; 2] = [16, 32];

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

/// Evaluates an expression with an architecture's width as a constant.
#[macro_export]
macro_rules! with_width {
    ($architecture:expr, |$width:ident| $body:expr) => {
        match $architecture.width() {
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
    pub const fn shape(self, Architecture { width }: Architecture) -> [usize; 2] {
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
    pub fn range(self, architecture: Architecture) -> Range<usize> {
        let start = Self::ALL[..self as usize].iter().map(|tensor| tensor.len(architecture)).sum();
        start..start + self.len(architecture)
    }

    const fn len(self, architecture: Architecture) -> usize {
        let [rows, columns] = self.shape(architecture);
        rows * columns
    }
}

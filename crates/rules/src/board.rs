use crate::{
    Bitboard, IllegalMove, Margin, Move, Square,
    kernel::{Kernel, Simd},
    with_kernel,
};

/// The discs, as the side to move sees them. It has no colours: see [`Position`] for those.
///
/// [`Position`]: crate::Position
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    mover: Bitboard,
    opponent: Bitboard,
}

impl Board {
    /// The board at the start of a game, for Black.
    pub const START: Self =
        Self { mover: Bitboard(0x0000_0008_1000_0000), opponent: Bitboard(0x0000_0010_0800_0000) };

    /// A board with these discs, unless a square is in both sets.
    pub const fn new(mover: Bitboard, opponent: Bitboard) -> Option<Self> {
        if mover.0 & opponent.0 == 0 { Some(Self { mover, opponent }) } else { None }
    }

    /// Applies a permutation of the squares to both sides' discs.
    pub(crate) fn permuted(self, permute: impl Fn(Bitboard) -> Bitboard) -> Self {
        Self { mover: permute(self.mover), opponent: permute(self.opponent) }
    }

    /// The discs of the side to move.
    #[inline(always)]
    pub const fn mover(self) -> Bitboard {
        self.mover
    }

    /// The discs of the other side.
    #[inline(always)]
    pub const fn opponent(self) -> Bitboard {
        self.opponent
    }

    /// The squares without a disc.
    #[inline(always)]
    pub const fn empty(self) -> Bitboard {
        Bitboard(!(self.mover.0 | self.opponent.0))
    }

    /// How many squares have no disc.
    #[inline(always)]
    pub const fn empties(self) -> usize {
        self.empty().len()
    }

    /// The squares on which the mover may place a disc.
    #[inline]
    pub fn legal_moves(self) -> Bitboard {
        with_kernel!(Simd::active(), |kernel| kernel.legal_moves(self))
    }

    /// The discs that the mover would flip by playing `square`: none if that is illegal.
    #[inline]
    pub fn flips(self, square: Square) -> Bitboard {
        if !self.empty().contains(square) {
            return Bitboard::EMPTY;
        }
        with_kernel!(Simd::active(), |kernel| kernel.flips(self, square))
    }

    /// Whether the mover has no move while the opponent has one.
    pub fn must_pass(self) -> bool {
        self.legal_moves().is_empty() && !self.swapped().legal_moves().is_empty()
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        self.legal_moves().is_empty() && self.swapped().legal_moves().is_empty()
    }

    /// The same discs with the other side to move, whether or not a pass is legal.
    #[inline(always)]
    #[must_use]
    pub const fn swapped(self) -> Self {
        Self { mover: self.opponent, opponent: self.mover }
    }

    /// The board after a move, as the other side sees it.
    ///
    /// ```
    /// use outflank_rules::{Board, IllegalMove, Move};
    ///
    /// assert_eq!(Board::START.try_play("f5".parse()?)?.opponent().len(), 4);
    /// assert_eq!(Board::START.try_play(Move::Pass), Err(IllegalMove::VoluntaryPass));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_play(self, mv: Move) -> Result<Self, IllegalMove> {
        let fault = match mv {
            Move::Pass if self.must_pass() => return Ok(self.swapped()),
            Move::Pass => IllegalMove::VoluntaryPass,
            Move::Place(square) if !self.empty().contains(square) => IllegalMove::Occupied(square),
            Move::Place(square) => match self.flips(square) {
                Bitboard::EMPTY => IllegalMove::FlipsNothing(square),
                flips => return Ok(self.play_flipping(square, flips)),
            },
        };
        Err(if self.is_over() { IllegalMove::GameOver } else { fault })
    }

    /// The board after a disc on `square`, which must be one of [`Self::legal_moves`]. Any other
    /// square gives a meaningless board.
    #[inline]
    #[must_use]
    pub fn play_unchecked(self, square: Square) -> Self {
        with_kernel!(Simd::active(), |kernel| kernel.play(self, square))
    }

    /// [`Self::play_unchecked`] for a caller that already has the move's [`Self::flips`].
    #[inline(always)]
    #[must_use]
    pub fn play_flipping(self, square: Square, flips: Bitboard) -> Self {
        Self { mover: self.opponent ^ flips, opponent: self.mover | flips | square.into() }
    }

    /// The raw score: the mover's discs less the opponent's.
    #[inline(always)]
    pub fn disc_difference(self) -> Margin {
        Margin::saturating(self.mover.len() as i32 - self.opponent.len() as i32)
    }

    /// The mover's tournament score if the game ended here: the winner gets the empty squares.
    #[inline(always)]
    pub fn final_margin(self) -> Margin {
        let lead = self.disc_difference().discs();
        Margin::saturating(lead + lead.signum() * self.empties() as i32)
    }
}

//! What players look at besides the disc count: mobility, stable discs and parity.

use crate::{Bitboard, Board};

/// For each axis, the index step along it, and the squares from which a step up and a step down
/// leave the board.
const AXES: [(u32, u64, u64); 4] = [
    (1, 0x8080_8080_8080_8080, 0x0101_0101_0101_0101),
    (7, 0xff01_0101_0101_0101, 0x8080_8080_8080_80ff),
    (8, 0xff00_0000_0000_0000, 0x0000_0000_0000_00ff),
    (9, 0xff80_8080_8080_8080, 0x0101_0101_0101_01ff),
];

impl Board {
    /// How many legal moves the mover has. For the opponent's, ask [`Self::swapped`].
    ///
    /// ```
    /// assert_eq!(outflank_rules::Board::START.mobility(), 4);
    /// ```
    #[inline]
    pub fn mobility(self) -> usize {
        self.legal_moves().len()
    }

    /// Discs of the mover that no line of play can flip.
    ///
    /// This is a lower bound: every disc returned is stable, but some stable discs are missed. A
    /// disc is found when, along each of the four axes, its line is full, or it has beside it the
    /// border or a found disc of its own colour.
    #[inline(always)]
    pub fn stable_discs(self) -> Bitboard {
        let mut shielded = [0; 4];
        for (shielded, (step, top, bottom)) in shielded.iter_mut().zip(AXES) {
            *shielded = top | bottom | !lines_through(self.empty().0, step, top, bottom);
        }
        let mut stable = 0;
        loop {
            let mut found = self.mover().0;
            for (shielded, (step, ..)) in shielded.into_iter().zip(AXES) {
                // A shift that wraps round lands on the border, which is shielded anyway.
                found &= shielded | stable << step | stable >> step;
            }
            if found == stable {
                return Bitboard(stable);
            }
            stable = found;
        }
    }

    /// The groups of empty squares that touch by a side or a corner.
    pub fn empty_regions(self) -> impl Iterator<Item = Bitboard> {
        let mut rest = self.empty();
        std::iter::from_fn(move || {
            let mut region = Bitboard::from(rest.first()?);
            loop {
                rest &= !region;
                match region.neighbours() & rest {
                    Bitboard::EMPTY => return Some(region),
                    touching => region |= touching,
                }
            }
        })
    }

    /// Region parity: the empty squares whose region has an odd size. The side that moves first
    /// in such a region can expect to move last in it too.
    pub fn odd_regions(self) -> Bitboard {
        self.empty_regions()
            .filter(|region| region.len() % 2 == 1)
            .fold(Bitboard::EMPTY, |all, region| all | region)
    }
}

/// Every square on a line of one axis through one of `squares`.
#[inline(always)]
fn lines_through(squares: u64, step: u32, top: u64, bottom: u64) -> u64 {
    let (mut up, mut down) = (squares, squares);
    let (mut can_rise, mut can_fall) = (!top, !bottom);
    for stride in [step, 2 * step, 4 * step] {
        up |= (up & can_rise) << stride;
        down |= (down & can_fall) >> stride;
        can_rise &= can_rise >> stride;
        can_fall &= can_fall << stride;
    }
    up | down
}

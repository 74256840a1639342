//! Opponents for people, from a beginner to full strength.

use std::fmt;

use outflank_rules::{Board, Move};
use outflank_search::{Search, wipe_out::WipeOutAware};
use rand::RngExt;

use crate::{
    Effort, Evaluator, Method, PlayerSettings, SearchPlayer,
    handicap::{Faults, Handicapped, board_rng},
};

/// A strength of play from 1, which a beginner can beat, to 10.
///
/// A low level never throws in a random move. It has a person's faults instead: it likes to flip
/// many discs and grabs corners, wavers between moves that look alike, and does not see far
/// ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level {
    hundredths: u16,
}

/// What sets a level apart.
#[derive(Clone, Copy)]
struct Skill {
    simulations: u32,
    /// It plays perfectly from this many empty squares.
    exact: usize,
    faults: Faults,
}

const fn skill(simulations: u32, exact: usize, [greed, noise, haste]: [f32; 3]) -> Skill {
    Skill { simulations, exact, faults: Faults { greed, noise, haste } }
}

/// Chosen by matches, with the network of a quick run: level 1 is about even with the player that
/// flips the most discs, and each level wins about seven games in ten or more against the one below.
const SKILLS: [Skill; 10] = [
    skill(0, 0, [0.97, 0.6, 2.5]),
    skill(0, 0, [0.86, 0.6, 0.0]),
    skill(0, 2, [0.58, 0.6, 0.0]),
    skill(0, 4, [0.38, 0.6, 0.0]),
    skill(0, 6, [0.1, 0.4, 0.0]),
    skill(5, 8, [0.1, 0.4, 0.0]),
    skill(16, 10, [0.0, 0.4, 0.0]),
    skill(100, 12, [0.0, 0.2, 0.0]),
    skill(1_000, 14, [0.0; 3]),
    skill(20_000, 18, [0.0; 3]),
];

/// While more squares than this are empty, moves are drawn by their visits, so that the levels
/// without noise also vary their games.
const OPENING_EMPTIES: usize = 52;
/// Under 1, so that a move that the search has all but refuted is not drawn.
const OPENING_TEMPERATURE: f32 = 0.7;

/// After the opening, the top level searches this many nodes by alpha-beta. They take as long as
/// its simulations, and are stronger unless the evaluator wants its boards in batches.
const TOP_LEVEL_NODES: u64 = 50_000;
/// Its tables, which is little for a phone or a web page.
const TOP_LEVEL_BYTES: usize = 16 << 20;

impl Level {
    /// Level 1.
    pub const MIN: Self = Self { hundredths: 100 };
    /// Level 10.
    pub const MAX: Self = Self { hundredths: 100 * SKILLS.len() as u16 };

    /// The level with this number, if it is from 1 to 10.
    pub const fn new(number: u8) -> Option<Self> {
        Self::between(number as f32)
    }

    /// The same for a number that may lie between two levels, such as 2.5. It is kept to two
    /// decimals.
    pub const fn between(number: f32) -> Option<Self> {
        if 1.0 <= number && number <= SKILLS.len() as f32 {
            Some(Self { hundredths: (100.0 * number + 0.5) as u16 })
        } else {
            None
        }
    }

    /// The ten whole levels, weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..).map_while(Self::new)
    }

    /// From 1 to 10, rounded down.
    pub const fn number(self) -> u8 {
        (self.hundredths / 100) as u8
    }

    fn skill(self) -> Skill {
        let below = SKILLS[usize::from(self.number() - 1)];
        let (step, Some(above)) = (self.hundredths % 100, SKILLS.get(usize::from(self.number())))
        else {
            return below;
        };
        let blend = |low: f32, high: f32| low + (high - low) * f32::from(step) / 100.0;
        // Strength goes by the logarithm of the simulations.
        let log = |skill: &Skill| libm::log1pf(skill.simulations as f32);
        skill(
            libm::expm1f(blend(log(&below), log(above))).round() as u32,
            blend(below.exact as f32, above.exact as f32) as usize,
            [
                blend(below.faults.greed, above.faults.greed),
                blend(below.faults.noise, above.faults.noise),
                blend(below.faults.haste, above.faults.haste),
            ],
        )
    }

    /// The move that this level plays: a pass if it has no other.
    ///
    /// The move depends on the arguments alone: keep one `seed` for a game, and take another for a
    /// different game. No clock or thread is used.
    ///
    /// ```
    /// use outflank_mcts::{Level, Uniform};
    /// use outflank_rules::Board;
    ///
    /// let level = Level::new(3).expect("a level");
    /// let mv = level.choose(&Uniform, Board::START, 7);
    /// assert!(Board::START.try_play(mv).is_ok());
    /// ```
    pub fn choose(self, evaluator: &impl Evaluator, board: Board, seed: u64) -> Move {
        self.choose_within(evaluator, board, seed, || 0.0)
    }

    /// [`Self::choose`] against a clock, which is read as by [`Search::choose_within`].
    pub fn choose_within(
        self,
        evaluator: &impl Evaluator,
        board: Board,
        seed: u64,
        spent: impl Fn() -> f32,
    ) -> Move {
        let skill = self.skill();
        let varies = board.empties() > OPENING_EMPTIES && skill.simulations > 0;
        let strongest = Method::strongest(evaluator, TOP_LEVEL_NODES, skill.simulations);
        if self == Self::MAX && !varies && matches!(strongest, Method::AlphaBeta(_)) {
            let method = strongest.with_exact(skill.exact).with_memory(TOP_LEVEL_BYTES);
            return method.search(evaluator).choose_within(board, &spent).mv;
        }
        let settings = PlayerSettings {
            effort: Effort::Simulations(skill.simulations),
            exact: skill.exact,
            temperature: if varies { OPENING_TEMPERATURE } else { 0.0 },
            seed: board_rng(seed, board).random(),
            ..PlayerSettings::default()
        };
        let evaluator =
            Handicapped { evaluator: WipeOutAware(evaluator), faults: skill.faults, seed };
        SearchPlayer::new(evaluator, settings).choose_within(board, &spent).mv
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f32::from(self.hundredths) / 100.0).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_lies_between_its_levels() {
        let skill = |number| Level::between(number).unwrap().skill();
        for (level, whole) in Level::all().zip(SKILLS) {
            assert_eq!(
                (level.skill().simulations, level.skill().faults),
                (whole.simulations, whole.faults)
            );
        }
        assert_eq!((skill(8.5).simulations, skill(8.5).exact), (317, 13));
        assert_eq!(
            skill(2.5).faults.greed,
            skill(2.0).faults.greed.midpoint(skill(3.0).faults.greed)
        );
        assert_eq!(
            [2.5, 3.0, 1.014].map(|at| Level::between(at).unwrap().to_string()),
            ["2.5", "3", "1.01"]
        );
        assert_eq!([0.999, 10.001, f32::NAN].map(Level::between), [None; 3]);
    }
}

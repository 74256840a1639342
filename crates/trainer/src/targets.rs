//! What the network should learn from a game: for each searched position, a margin, a policy and
//! the outcome. All of it is a pure function of the stored game and the config.

use outflank_net::Example;
use outflank_rules::{Board, Margin, Outcome};
use outflank_store::{SelfPlayGame, Turn};

use outflank_search::wipe_out::shun_wipe_outs;

use crate::Config;

/// Makes a sample 48 bytes. The rare board with more moves is learnt from on its first ones.
const MOST_MOVES: usize = 25;
/// From this lead in discs, the policy learns to keep discs in reserve. In a close game that would
/// cost more than the rare wipe-out does.
const CAUTIOUS_LEAD: f32 = 12.0;
/// No game is won by more discs.
const LARGEST_MARGIN: f32 = 64.0;

/// A position and its targets, all for its mover.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub(crate) board: Board,
    margin: f32,
    outcome: Outcome,
    moves: u8,
    /// How many times its policy counts.
    emphasis: u8,
    policy: [u8; MOST_MOVES],
}

impl Sample {
    fn new(turn: &Turn, margin: f32, outcome: Outcome) -> Self {
        let moves = turn.policy.len().min(MOST_MOVES);
        let mut policy = [0; MOST_MOVES];
        policy[..moves].copy_from_slice(&turn.policy[..moves]);
        Self { board: turn.board, margin, outcome, moves: moves as u8, emphasis: 1, policy }
    }

    fn with_caution(mut self) -> Self {
        let policy = &mut self.policy[..self.moves.into()];
        self.emphasis = shun_wipe_outs(self.board, self.margin >= CAUTIOUS_LEAD, policy);
        self
    }

    pub(crate) fn example(&self) -> Example<'_> {
        let policy = &self.policy[..self.moves.into()];
        let mut example = Example::new(self.board, policy, self.margin, self.outcome);
        example.policy_emphasis = self.emphasis.into();
        example
    }
}

/// What is left of a game to learn from. A game that was lost with a damaged file leaves nothing.
#[derive(Default)]
pub(crate) struct GameSamples {
    /// From the last searched move back to the first.
    pub(crate) samples: Box<[Sample]>,
    pub(crate) simulations: u32,
}

/// Turns games into samples.
#[derive(Clone, Copy)]
pub(crate) struct Targets {
    lambda: f32,
    avoid_wipeouts: bool,
}

impl Targets {
    pub(crate) fn new(config: &Config) -> Self {
        Self { lambda: config.replay.lambda as f32, avoid_wipeouts: config.replay.avoid_wipeouts }
    }

    pub(crate) fn of(self, game: &SelfPlayGame) -> GameSamples {
        let Ok((turns, result)) = game.replay() else { return GameSamples::default() };
        GameSamples { samples: self.backwards(&turns, result), simulations: game.simulations() }
    }

    /// Passes the result back through a game, from its last turn to its first.
    fn backwards(self, turns: &[Turn], mut result: Margin) -> Box<[Sample]> {
        // Both this and `result` are for the mover of the turn after.
        let mut target = f32::from(result);
        let sample = |turn: &Turn| {
            if !turn.moves_again {
                (target, result) = (-target, -result);
            }
            target = self.td_lambda(turn, target);
            let sample = Sample::new(turn, target, result.outcome());
            if self.avoid_wipeouts { sample.with_caution() } else { sample }
        };
        turns.iter().rev().map(sample).collect()
    }

    /// The TD(λ) return of a turn, given that of the position which its move led to.
    ///
    /// It is the search's value, corrected by λ times the surprise: how much better the game went
    /// on than the search expected of the move played. What that move itself gave up is no part of
    /// the surprise, so a move played to explore does not count against its position.
    fn td_lambda(self, turn: &Turn, following: f32) -> f32 {
        let surprise = following - turn.move_value;
        (turn.value + self.lambda * surprise).clamp(-LARGEST_MARGIN, LARGEST_MARGIN)
    }
}

#[cfg(test)]
mod tests {
    use outflank_rules::Square;

    use super::*;
    use crate::selfplay::random_games;

    /// The shortest game, which Black wins by 64. Its last moves get these values of the position
    /// and of the move played.
    fn wipe_out(values: &[(f32, f32)]) -> SelfPlayGame {
        let moves = ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"];
        let moves = moves.map(|name| name.parse::<Square>().unwrap());
        let (opening, searched) = moves.split_at(moves.len() - values.len());
        let mut game = SelfPlayGame::opening(opening);
        for (&square, &(value, move_value)) in searched.iter().zip(values) {
            let moves = game.to_game().unwrap().position().board.legal_moves().len();
            game.push(square, value, move_value, &vec![1.0; moves], 5);
        }
        game
    }

    /// In the order of play.
    fn margins(lambda: f32, values: &[(f32, f32)]) -> Vec<f32> {
        let samples = Targets { lambda, avoid_wipeouts: false }.of(&wipe_out(values)).samples;
        samples.iter().rev().map(|sample| sample.example().margin).collect()
    }

    #[test]
    fn lambda_blends_each_search_with_what_came_after() {
        let values = [(8.0, 8.0), (-16.0, -16.0), (32.0, 32.0)];
        assert_eq!(margins(0.0, &values), [8.0, -16.0, 32.0]);
        assert_eq!(margins(1.0, &values), [64.0, -64.0, 64.0]);
        // 40 = ¾·32 + ¼·64, 22 = ¾·16 + ¼·40, 11.5 = ¾·8 + ¼·22.
        assert_eq!(margins(0.25, &values), [11.5, -22.0, 40.0]);
    }

    #[test]
    fn what_an_exploring_move_gives_up_counts_against_no_position() {
        // White knows that its move loses 44 discs more than its best would.
        let values = [(20.0, 20.0), (-20.0, -64.0), (64.0, 64.0)];
        for lambda in [0.0, 0.5, 1.0] {
            assert_eq!(margins(lambda, &values), [20.0, -20.0, 64.0]);
        }
    }

    #[test]
    fn no_target_is_beyond_the_largest_margin() {
        assert_eq!(margins(1.0, &[(-60.0, -10.0), (60.0, 10.0)]), [-64.0, 64.0]);
    }

    #[test]
    fn with_true_values_every_target_is_the_result_for_its_mover_passes_and_draws_included() {
        let (mut passes, mut draws) = (0, 0);
        for played in random_games(Config::default().selfplay, 200) {
            let game = played.to_game().unwrap();
            let (mut record, mut results) = (SelfPlayGame::default(), Vec::new());
            for (position, mv) in game.turns() {
                let Some(square) = mv.square() else {
                    passes += 1;
                    continue;
                };
                let result = game.position().final_margin(position.turn);
                let policy = vec![0.5; position.board.legal_moves().len()];
                record.push(square, result.into(), result.into(), &policy, 0);
                results.push((f32::from(result), result.outcome()));
            }
            draws += usize::from(results[0].1 == Outcome::Draw);
            let samples = Targets::new(&Config::default()).of(&record).samples;
            let targets = samples.iter().rev().map(Sample::example).map(|e| (e.margin, e.outcome));
            assert_eq!(Vec::from_iter(targets), results);
        }
        assert!(passes > 0 && draws > 0);
    }

    #[test]
    fn each_sample_has_its_own_board_and_policy() {
        for game in random_games(Config::default().selfplay, 20) {
            let (turns, _) = game.replay().unwrap();
            let targets = Targets { avoid_wipeouts: false, ..Targets::new(&Config::default()) };
            let GameSamples { samples, simulations } = targets.of(&game);
            let examples = samples.iter().rev().map(Sample::example);
            assert!(
                examples.map(|e| (e.board, e.policy)).eq(turns.iter().map(|t| (t.board, t.policy)))
            );
            assert_eq!(simulations, game.simulations());
        }
    }

    #[test]
    fn caution_is_learnt_only_if_the_config_asks_for_it() {
        let (game, mut config) = (wipe_out(&[(0.0, 0.0); 2]), Config::default());
        let emphases = [false, true].map(|avoids| {
            config.replay.avoid_wipeouts = avoids;
            Targets::new(&config).of(&game).samples[1].example().policy_emphasis
        });
        assert_eq!(emphases, [1.0, 32.0]);
    }

    #[test]
    fn a_policy_with_too_many_moves_keeps_its_first() {
        let (game, policy) = (wipe_out(&[(0.0, 0.0)]), Vec::from_iter(0..33));
        let mut turn = game.replay().unwrap().0[0];
        turn.policy = &policy;
        assert_eq!(Sample::new(&turn, 0.0, Outcome::Win).example().policy, &policy[..25]);
    }
}

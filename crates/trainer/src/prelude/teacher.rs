//! The games from which a model is distilled. It plays them without a search, and its own value and
//! policy are the targets.

use outflank_mcts::{Evaluation, Evaluator};
use outflank_rules::{Board, Margin, Square};
use outflank_search::softmax::softmax;
use outflank_store::SelfPlayGame;
use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    Job,
    config::SelfPlayConfig,
    selfplay::{after, most_flips, random_opening},
    stream::Stream,
};

/// Moves are drawn by the policy to this power. Its own shares give lopsided games: after 20,000, 3 led
/// 1 and 8 by over a disc a game. Solving the last eight squares gained nothing.
const SHARPNESS: i32 = 3;

/// Plays a job's games side by side, or gives up as soon as `cancelled` says so.
pub(super) fn play(
    job: &Job,
    teacher: &impl Evaluator,
    cancelled: impl Fn() -> bool,
) -> Option<Vec<SelfPlayGame>> {
    let begin = |number| Lesson::new(&job.config, Stream::Game(number).rng(job.seed));
    let mut lessons = Vec::from_iter(job.games.clone().map(begin));
    let (mut boards, mut evaluations) = (Vec::new(), vec![Evaluation::default(); lessons.len()]);
    while !cancelled() {
        boards.clear();
        boards.extend(lessons.iter().filter_map(|lesson| lesson.board));
        if boards.is_empty() {
            return Some(lessons.into_iter().map(|lesson| lesson.record).collect());
        }
        teacher.evaluate(&boards, &mut evaluations[..boards.len()]);
        let playing = lessons.iter_mut().filter_map(|lesson| Some((lesson.board?, lesson)));
        for ((board, lesson), evaluation) in playing.zip(&evaluations) {
            lesson.play(board, evaluation);
        }
    }
    None
}

/// A game in progress.
struct Lesson {
    rng: Xoshiro256PlusPlus,
    /// None once it is over.
    board: Option<Board>,
    record: SelfPlayGame,
    /// In a game with a greedy side, whether that is the one to move.
    greedy_to_move: Option<bool>,
    /// The last move, which is recorded once the value of the next board is known.
    last: Option<LastMove>,
    /// The target of that move's board.
    policy: Vec<f32>,
}

struct LastMove {
    square: Square,
    value: f32,
    moves_again: bool,
}

impl Lesson {
    fn new(config: &SelfPlayConfig, mut rng: Xoshiro256PlusPlus) -> Self {
        let (board, record) = random_opening(config, &mut rng);
        let greedy_to_move = rng.random_bool(config.greedy_share).then(|| rng.random());
        Self { rng, board: Some(board), record, greedy_to_move, last: None, policy: Vec::new() }
    }

    fn play(&mut self, board: Board, Evaluation { margin, logits, .. }: &Evaluation) {
        let value = margin.clamp(Margin::MIN.into(), Margin::MAX.into());
        self.record_last_move(value);
        self.policy.clear();
        self.policy.extend(board.legal_moves().iter().map(|square| logits[square.index()]));
        softmax(&mut self.policy);

        let square = self.choose(board);
        self.board = after(board, square);
        let next = board.play_unchecked(square);
        let moves_again = self.board.is_some_and(|board| board != next);
        self.greedy_to_move.iter_mut().for_each(|to_move| *to_move ^= !moves_again);
        self.last = Some(LastMove { square, value, moves_again });
        if self.board.is_none() {
            self.record_last_move(next.final_margin().into());
        }
    }

    fn choose(&mut self, board: Board) -> Square {
        if self.greedy_to_move == Some(true) {
            return most_flips(board, &mut self.rng).expect("the mover has a move");
        }
        let moves = Vec::from_iter(board.legal_moves().iter().zip(&self.policy));
        let drawn = moves.choose_weighted(&mut self.rng, |(_, share)| share.powi(SHARPNESS));
        drawn.unwrap_or(&moves[0]).0
    }

    /// The move is worth just what the board after it is. That leaves TD(λ) no surprise to pass
    /// back, so each position's target is the teacher's own value at any λ.
    fn record_last_move(&mut self, following: f32) {
        if let Some(LastMove { square, value, moves_again }) = self.last.take() {
            let move_value = if moves_again { following } else { -following };
            self.record.push(square, value, move_value, &self.policy, 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use outflank_infer::{Network, Prediction};

    use super::*;
    use crate::{Config, targets::Targets};

    #[test]
    fn the_targets_are_the_teachers_own_at_any_lambda_and_in_any_job() {
        let (teacher, mut config) = (Network::builtin(), Config::default());
        (config.replay.avoid_wipeouts, config.selfplay.greedy_share) = (false, 0.3);
        let job = |games| Job { seed: 1, games, config: config.selfplay };
        let games = play(&job(0..40), &teacher, || false).unwrap();
        assert_eq!(games[7..9], play(&job(7..9), &teacher, || false).unwrap());
        assert!(play(&job(0..1), &teacher, || true).is_none());

        let turns = || games.iter().flat_map(|game| game.replay().unwrap().0);
        assert!(turns().filter(|turn| turn.moves_again).count() > games.len());
        for turn in turns() {
            let Prediction { policy, margin, .. } = teacher.predict(turn.board);
            assert!((turn.value - margin.clamp(-64.0, 64.0)).abs() < 0.01);
            let mut shares = turn.board.legal_moves().iter().zip(turn.probabilities());
            assert!(shares.all(|(square, share)| (policy[square.index()] - share).abs() < 0.02));
        }
        for lambda in [0.0, 0.7, 1.0] {
            config.replay.lambda = lambda;
            let margins = |game| {
                let samples = Targets::new(&config).of(game).samples;
                Vec::from_iter(samples.iter().rev().map(|sample| sample.example().margin))
            };
            assert!(games.iter().flat_map(margins).eq(turns().map(|turn| turn.value)));
        }
    }
}

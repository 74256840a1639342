//! Playing games against oneself.

use std::ops::Range;

use outflank_mcts::{
    Evaluation, Evaluator, Gumbel, GumbelSettings, Leaf, Puct, Tree, TreeSettings,
};
use outflank_rules::{Board, Square};
use outflank_store::SelfPlayGame;
use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use crate::{config::SelfPlayConfig, stream::Stream};

/// Games to play. With a network, it is all that they depend on.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    pub(crate) seed: u64,
    pub(crate) games: Range<u64>,
    pub(crate) config: SelfPlayConfig,
}

impl Job {
    /// Plays the games, or gives up as soon as `cancelled` says so.
    pub(crate) fn play(
        &self,
        evaluator: &impl Evaluator,
        cancelled: impl Fn() -> bool,
    ) -> Option<Vec<SelfPlayGame>> {
        let mut games = vec![SelfPlayGame::default(); self.games.clone().count()];
        let mut waiting = self.games.clone();
        let mut tables: Vec<Table> = waiting
            .by_ref()
            .take(self.config.batch_games)
            .map(|number| Table::new(self, number))
            .collect();
        let (mut leaves, mut boards) = (Vec::new(), Vec::new());
        let mut evaluations = vec![Evaluation::default(); tables.len()];
        while !tables.is_empty() {
            if cancelled() {
                return None;
            }
            boards.clear();
            tables.retain_mut(|table| {
                loop {
                    if let Some(leaf) = table.next_leaf() {
                        boards.push(leaf.board());
                        leaves.push(leaf);
                        return true;
                    }
                    games[(table.number - self.games.start) as usize] =
                        std::mem::take(&mut table.record);
                    let Some(number) = waiting.next() else { return false };
                    table.begin(number);
                }
            });
            evaluator.evaluate(&boards, &mut evaluations[..boards.len()]);
            for ((table, leaf), evaluation) in
                tables.iter_mut().zip(leaves.drain(..)).zip(&evaluations)
            {
                table.tree.complete(leaf, evaluation);
            }
        }
        Some(games)
    }
}

/// A game in progress.
struct Table<'a> {
    job: &'a Job,
    number: u64,
    rng: Xoshiro256PlusPlus,
    tree: Tree,
    gumbel: Gumbel,
    record: SelfPlayGame,
    policy: Vec<f32>,
}

impl<'a> Table<'a> {
    fn new(job: &'a Job, number: u64) -> Self {
        let puct = Puct { exploration: job.config.exploration as f32 };
        let mut table = Self {
            job,
            number,
            rng: Stream::Game(number).rng(job.seed),
            tree: Tree::new(TreeSettings { puct, solve_empties: job.config.solve_empties }),
            gumbel: Gumbel::default(),
            record: SelfPlayGame::default(),
            policy: Vec::new(),
        };
        table.begin(number);
        table
    }

    fn begin(&mut self, number: u64) {
        (self.number, self.rng) = (number, Stream::Game(number).rng(self.job.seed));
        let (mut board, mut opening) = (Board::START, Vec::new());
        for _ in 0..self.rng.random_range(0..=self.job.config.opening_moves) {
            let square = board.legal_moves().iter().choose(&mut self.rng);
            // A move that would end the game ends the opening instead.
            let Some((square, next)) = square.and_then(|s| Some((s, after(board, s)?))) else {
                break;
            };
            opening.push(square);
            board = next;
        }
        self.record = SelfPlayGame::opening(&opening);
        self.tree.clear(board);
        self.begin_search();
    }

    fn begin_search(&mut self) {
        let config = &self.job.config;
        self.gumbel.begin(GumbelSettings {
            simulations: config.simulations,
            candidates: config.candidates,
            value_scale: config.value_scale as f32,
            prior_weight: config.prior_weight as f32,
            noise: config.noise as f32,
        });
    }

    /// Plays on until a board needs its evaluation, or the game is over.
    fn next_leaf(&mut self) -> Option<Leaf> {
        loop {
            if let Some(leaf) = self.gumbel.next_leaf(&mut self.tree, &mut self.rng) {
                return Some(leaf);
            }
            let square = self.record_move();
            self.tree.set_root(after(self.tree.board(), square)?);
            self.begin_search();
        }
    }

    fn record_move(&mut self) -> Square {
        let square = self.gumbel.choice(&self.tree).expect("the root has a move");
        let value = self.gumbel.improved_policy(&self.tree, &mut self.policy);
        let played = self.tree.moves().find(|stats| stats.square == square);
        let move_value = played.and_then(|stats| stats.value).unwrap_or(value);
        self.record.push(square, value, move_value, &self.policy, self.gumbel.simulations());
        square
    }
}

/// The next board whose mover has a move, unless the game ends.
fn after(board: Board, square: Square) -> Option<Board> {
    let next = board.play_unchecked(square);
    [next, next.swapped()].into_iter().find(|board| !board.legal_moves().is_empty())
}

#[cfg(test)]
mod tests {
    use outflank_infer::{Network, Weights};

    use super::*;
    use crate::Config;

    #[test]
    fn a_game_depends_on_its_number_and_not_on_its_job_or_batch() {
        let network = Network::new(&Weights::random(Default::default(), 1));
        let play = |games, batch_games| {
            let config = SelfPlayConfig { batch_games, ..Config::default().selfplay };
            Job { seed: 1, games, config }.play(&network, || false).unwrap()
        };
        let games = play(0..10, 4);
        assert_eq!(games[3..], play(3..10, 1));
        assert_ne!(games[0], games[1]);
        assert!(games.iter().all(|game| game.replay().is_ok()));
    }
}

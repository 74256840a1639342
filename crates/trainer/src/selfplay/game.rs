//! One game of self-play.

use outflank_mcts::{Classic, Gumbel, Leaf, Step, Tree};
use outflank_rules::{Board, Square};
use outflank_store::SelfPlayGame;
use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use crate::{
    config::{RootRule, SelfPlayConfig},
    stream::Stream,
};

/// The rule at the root.
enum RootSearch {
    Gumbel(Gumbel),
    Classic(Classic),
}

pub(super) struct GameInProgress<'a> {
    config: &'a SelfPlayConfig,
    seed: u64,
    pub(super) number: u64,
    rng: Xoshiro256PlusPlus,
    pub(super) tree: Tree,
    root: RootSearch,
    pub(super) record: SelfPlayGame,
    policy: Vec<f32>,
    /// In a game with a greedy side, whether that is the one to move.
    greedy_to_move: Option<bool>,
    /// The move that it will play, whatever the search finds.
    greedy_move: Option<Square>,
}

impl<'a> GameInProgress<'a> {
    pub(super) fn new(config: &'a SelfPlayConfig, seed: u64, number: u64) -> Self {
        let mut game = Self {
            config,
            seed,
            number,
            rng: Stream::Game(number).rng(seed),
            tree: Tree::new(config.tree(Board::START)),
            root: match config.search {
                RootRule::Gumbel => RootSearch::Gumbel(Gumbel::default()),
                RootRule::Classic => RootSearch::Classic(Classic::default()),
            },
            record: SelfPlayGame::default(),
            policy: Vec::new(),
            greedy_to_move: None,
            greedy_move: None,
        };
        game.begin(number);
        game
    }

    pub(super) fn begin(&mut self, number: u64) {
        (self.number, self.rng) = (number, Stream::Game(number).rng(self.seed));
        let board;
        (board, self.record) = random_opening(self.config, &mut self.rng);
        self.tree.reset(self.config.tree(board), board);
        let share = self.config.greedy_share;
        self.greedy_to_move =
            (share > 0.0 && self.rng.random_bool(share)).then(|| self.rng.random());
        self.begin_search();
    }

    fn begin_search(&mut self) {
        let (config, board) = (self.config, self.tree.board());
        match &mut self.root {
            RootSearch::Gumbel(gumbel) => gumbel.begin(config.gumbel(board)),
            RootSearch::Classic(classic) => classic.begin(config.classic(board)),
        }
        let is_greedy = self.greedy_to_move == Some(true);
        self.greedy_move = is_greedy.then(|| most_flips(board, &mut self.rng)).flatten();
    }

    /// Plays on until a board needs its evaluation, or the game is over.
    pub(super) fn next_leaf(&mut self) -> Option<Leaf> {
        loop {
            let leaf = match &mut self.root {
                RootSearch::Gumbel(gumbel) => gumbel.next_leaf(&mut self.tree, &mut self.rng),
                RootSearch::Classic(classic) => classic.next_leaf(&mut self.tree, &mut self.rng),
            };
            if let Some(leaf) = leaf.or_else(|| self.visit_greedy_move()) {
                return Some(leaf);
            }
            let square = self.record_move();
            self.play(square)?;
            self.begin_search();
        }
    }

    /// TD(λ) needs the value of the move that is played, even if the search passed it over.
    fn visit_greedy_move(&mut self) -> Option<Leaf> {
        let square = self.greedy_move.filter(|&square| self.value_of(square).is_none())?;
        match self.tree.descend_by(square) {
            Step::Evaluate(leaf) => Some(leaf),
            Step::Solved | Step::Blocked => None,
        }
    }

    fn value_of(&self, square: Square) -> Option<f32> {
        self.tree.moves().find(|stats| stats.square == square)?.value
    }

    /// Moves the root on, unless the game ends.
    fn play(&mut self, square: Square) -> Option<()> {
        let (config, board) = (self.config, self.tree.board());
        let next = after(board, square)?;
        if let Some(to_move) = &mut self.greedy_to_move {
            *to_move ^= next == board.play_unchecked(square);
        }
        if config.is_exact(next) {
            self.tree.reset(config.tree(next), next);
        } else {
            self.tree.set_root(next);
        }
        Some(())
    }

    fn record_move(&mut self) -> Square {
        let (tree, policy) = (&self.tree, &mut self.policy);
        let (square, value, simulations) = match &mut self.root {
            RootSearch::Gumbel(gumbel) => {
                (gumbel.choice(tree), gumbel.improved_policy(tree, policy), gumbel.simulations())
            }
            RootSearch::Classic(classic) => {
                let square = classic.choice(tree, &mut self.rng);
                (square, classic.improved_policy(tree, policy), classic.simulations())
            }
        };
        let square = self.greedy_move.or(square).expect("the root has a move");
        let value = match self.config.is_exact(tree.board()) {
            true => tree.moves().filter_map(|stats| stats.value).fold(f32::MIN, f32::max),
            false => value,
        };
        let move_value = self.value_of(square).unwrap_or(value);
        self.record.push(square, value, move_value, &self.policy, simulations);
        square
    }
}

/// The board after a game's random first moves, and the record of those.
pub(crate) fn random_opening(
    config: &SelfPlayConfig,
    rng: &mut Xoshiro256PlusPlus,
) -> (Board, SelfPlayGame) {
    let (mut board, mut opening) = (Board::START, Vec::new());
    for _ in 0..rng.random_range(0..=config.opening_moves) {
        let square = board.legal_moves().iter().choose(rng);
        // A move that would end the game ends the opening instead.
        let Some((square, next)) = square.and_then(|s| Some((s, after(board, s)?))) else {
            break;
        };
        opening.push(square);
        board = next;
    }
    (board, SelfPlayGame::opening(&opening))
}

/// The next board whose mover has a move, unless the game ends.
pub(crate) fn after(board: Board, square: Square) -> Option<Board> {
    let next = board.play_unchecked(square);
    [next, next.swapped()].into_iter().find(|board| !board.legal_moves().is_empty())
}

/// One of the moves that flip the most discs.
pub(crate) fn most_flips(board: Board, rng: &mut Xoshiro256PlusPlus) -> Option<Square> {
    let discs = |square| board.play_unchecked(square).opponent().len();
    let most = board.legal_moves().iter().map(discs).max()?;
    board.legal_moves().iter().filter(|&square| discs(square) == most).choose(rng)
}

#[cfg(test)]
mod tests {
    use outflank_mcts::Uniform;
    use outflank_solver::solve_small;

    use super::*;
    use crate::{Config, Job};

    fn games(change: impl Fn(&mut SelfPlayConfig)) -> Vec<SelfPlayGame> {
        let mut config = SelfPlayConfig {
            simulations: 2,
            candidates: 2,
            greedy_share: 0.0,
            ..Config::default().selfplay
        };
        change(&mut config);
        Job { seed: 1, games: 0..100, config }.play(&Uniform, || false).unwrap()
    }

    #[test]
    fn the_last_values_of_a_game_are_the_solvers_however_small_the_search() {
        for (search, opening_moves) in [(RootRule::Gumbel, 50), (RootRule::Classic, 0)] {
            let games = games(|config| {
                (config.search, config.opening_moves) = (search, opening_moves);
                config.exact_empties = 10;
            });
            let turns = games.iter().flat_map(|game| game.replay().unwrap().0);
            let last = Vec::from_iter(turns.filter(|turn| turn.board.empties() <= 10));
            assert!(last.len() > 900);
            for turn in last {
                let next = turn.board.play_unchecked(turn.square);
                assert_eq!(turn.value, f32::from(solve_small(turn.board)));
                assert_eq!(turn.move_value, f32::from(-solve_small(next)));
            }
        }
    }

    #[test]
    fn in_a_share_of_the_games_one_side_always_flips_the_most() {
        let has_greedy_side = |game: &&SelfPlayGame| {
            let (mut greedy, mut side) = ([true; 2], 0);
            for turn in game.replay().unwrap().0 {
                let discs = |square| turn.board.play_unchecked(square).opponent().len();
                let most = turn.board.legal_moves().iter().map(discs).max();
                greedy[side] &= Some(discs(turn.square)) == most;
                side ^= usize::from(!turn.moves_again);
            }
            greedy[0] != greedy[1]
        };
        let counts = [0.0, 0.5, 1.0].map(|share| {
            games(|config| config.greedy_share = share).iter().filter(has_greedy_side).count()
        });
        assert!(matches!(counts, [0, 35..=65, 100]), "{counts:?}");
    }
}

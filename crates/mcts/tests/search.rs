//! The search alone, against exact endgame values and fixed evaluations.

use outflank_mcts::*;
use outflank_rules::{Board, Move, Position, Square};
use outflank_solver::solve_small;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

/// A board with a legal move, reached by random play.
fn random_board(empties: usize, rng: &mut Xoshiro256PlusPlus) -> Board {
    let mut board = Board::START;
    loop {
        let moves = board.legal_moves();
        board = match moves.len() {
            0 if board.must_pass() => board.swapped(),
            0 => Board::START,
            _ if board.empties() == empties => return board,
            n => board.play_unchecked(moves.iter().nth(rng.random_range(0..n)).unwrap()),
        };
    }
}

fn tree_at(board: Board) -> Tree {
    let mut tree = Tree::new(TreeSettings::default());
    tree.set_root(board);
    tree
}

fn exact_after(board: Board, square: Square) -> f32 {
    (-solve_small(board.play_unchecked(square))).into()
}

struct Perfect;

impl Evaluator for Perfect {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        for (board, evaluation) in boards.iter().zip(evaluations) {
            assert!(!board.legal_moves().is_empty());
            evaluation.margin = solve_small(*board).into();
            for square in board.legal_moves() {
                evaluation.logits[square.index()] = square.index() as f32 / 32.0;
            }
        }
    }
}

fn run_gumbel(tree: &mut Tree, settings: GumbelSettings, seed: u64) -> Gumbel {
    let (mut gumbel, mut rng) = (Gumbel::default(), rng(seed));
    let mut evaluation = [Evaluation::default()];
    gumbel.begin(settings);
    while let Some(leaf) = gumbel.next_leaf(tree, &mut rng) {
        Perfect.evaluate(&[leaf.board()], &mut evaluation);
        tree.complete(leaf, &evaluation[0]);
    }
    gumbel
}

#[test]
fn endgames_are_proven_at_their_exact_values_passes_and_draws_included() {
    let (mut rng, mut passes, mut draws) = (rng(1), 0, 0);
    for _ in 0..300 {
        let board = random_board(7, &mut rng);
        let mut tree = tree_at(board);
        assert!(tree.search(&Uniform, 100_000) < 100_000);
        assert!(tree.is_proven());
        assert_eq!(tree.value(), solve_small(board).into());
        draws += usize::from(tree.value() == 0.0);
        for stats in tree.moves().filter(|stats| stats.proven) {
            assert_eq!(stats.value, Some(exact_after(board, stats.square)));
            passes += usize::from(board.play_unchecked(stats.square).must_pass());
        }
    }
    assert!(passes > 5 && draws > 0, "{passes} passes, {draws} draws");
}

#[test]
fn an_estimate_keeps_its_sign_across_a_pass() {
    let mut rng = rng(2);
    let forces_pass = |board: Board, square| board.play_unchecked(square).must_pass();
    let (board, square) = std::iter::repeat_with(|| random_board(8, &mut rng))
        .find_map(|b| Some((b, b.legal_moves().iter().find(|&square| forces_pass(b, square))?)))
        .unwrap();
    let mut tree = tree_at(board);
    tree.search(&Perfect, 0);
    let Step::Evaluate(leaf) = tree.descend_by(square) else { panic!("no leaf") };
    let margin = solve_small(leaf.board()).into();
    tree.complete(leaf, &Evaluation::new(margin, [0.0; 64]));
    let stats = tree.moves().find(|stats| stats.square == square).unwrap();
    assert_eq!(stats.value, Some(exact_after(board, square)));
    assert_ne!(margin, 0.0);
}

#[test]
fn solved_leaves_have_the_right_sign() {
    let board = random_board(6, &mut rng(3));
    let mut settings = TreeSettings::default();
    settings.solve_empties = 5;
    let mut tree = Tree::new(settings);
    tree.set_root(board);
    assert_eq!(tree.search(&Uniform, 100) as usize, board.legal_moves().len());
    assert_eq!(tree.value(), solve_small(board).into());
}

#[test]
fn pending_simulations_take_different_moves() {
    let mut tree = tree_at(Board::START);
    tree.search(&Uniform, 0);
    let mut boards = Vec::new();
    while let Step::Evaluate(leaf) = tree.descend() {
        assert!(!boards.contains(&leaf.board()));
        boards.push(leaf.board());
    }
    assert_eq!(boards.len(), 4);
    assert!(tree.moves().all(|stats| stats.visits == 1 && stats.value.is_none()));
}

#[test]
fn the_subtree_of_the_move_played_is_kept() {
    let mut tree = tree_at(random_board(40, &mut rng(4)));
    tree.search(&Uniform, 2000);
    let played = tree.moves().max_by_key(|stats| stats.visits).unwrap();
    tree.set_root(tree.board().play_unchecked(played.square));
    assert_eq!(tree.moves().map(|stats| stats.visits).sum::<u32>(), played.visits - 1);
    tree.set_root(Board::START);
    assert_eq!(tree.moves().count(), 0);
}

#[test]
fn a_tree_that_is_moved_and_pruned_still_proves_the_exact_value() {
    let mut rng = rng(5);
    for _ in 0..20 {
        let mut tree = tree_at(random_board(9, &mut rng));
        tree.search(&Uniform, 500);
        let board = tree.board().play_unchecked(tree.moves().next().unwrap().square);
        let board = if board.must_pass() { board.swapped() } else { board };
        tree.set_root(board);
        tree.search(&Uniform, 500);
        let half = tree.bytes() / 2;
        tree.shrink_to(half);
        assert!(tree.bytes() <= half.max(400));
        tree.search(&Uniform, 1_000_000);
        assert_eq!(tree.value(), solve_small(board).into());
    }
}

#[test]
fn the_gumbel_target_is_the_softmax_of_logit_and_sigma_whatever_the_noise() {
    let board = random_board(9, &mut rng(6));
    let moves = board.legal_moves();
    let simulations = moves.len() as u32;
    for (seed, prior_weight) in [(0, 1.0), (1, 1.0), (2, 1.0), (3, 0.5)] {
        let mut settings = GumbelSettings::default();
        settings.simulations = simulations;
        settings.candidates = 64;
        settings.value_scale = 0.002;
        settings.prior_weight = prior_weight;
        settings.noise = 1.0;
        let odds = |square: Square| {
            (prior_weight * square.index() as f32 / 32.0
                + 51.0 * 0.002 * exact_after(board, square))
            .exp()
        };
        let total: f32 = moves.iter().map(odds).sum();
        let expected: f32 =
            moves.iter().map(|square| odds(square) / total * exact_after(board, square)).sum();

        let (mut tree, mut policy) = (tree_at(board), Vec::new());
        let value = run_gumbel(&mut tree, settings, seed).improved_policy(&tree, &mut policy);
        assert!((value - expected).abs() < 1e-2);
        assert_eq!(policy.len(), moves.len());
        for (square, share) in moves.iter().zip(policy) {
            assert!((share - odds(square) / total).abs() < 1e-4);
        }
    }
}

#[test]
fn a_move_that_allows_a_wipe_out_is_proven_lost_at_its_first_visit() {
    let mut game = outflank_rules::Game::default();
    for square in ["d3", "c3", "b3", "d2", "e1", "d6", "d7"] {
        game.play(square.parse().unwrap()).unwrap();
    }
    let (mut tree, square) = (tree_at(game.position().board), "e3".parse().unwrap());
    tree.search(&Uniform, 0);
    assert!(matches!(tree.descend_by(square), Step::Solved));
    assert_eq!(tree.moves().find(|stats| stats.square == square).unwrap().value, Some(-64.0));

    let settings = PlayerSettings::new(Effort::Simulations(1));
    let mut player = SearchPlayer::new(Fond(square), settings);
    assert_ne!(player.choose(game.position().board), Move::Place(square));
}

/// Likes one square, and knows nothing else.
struct Fond(Square);

impl Evaluator for Fond {
    fn evaluate(&self, _: &[Board], evaluations: &mut [Evaluation]) {
        for evaluation in evaluations {
            *evaluation = Evaluation::default();
            evaluation.logits[self.0.index()] = 5.0;
        }
    }
}

#[test]
fn gumbel_without_noise_finds_a_best_move() {
    let mut rng = rng(7);
    let mut settings = GumbelSettings::default();
    settings.simulations = 4000;
    settings.candidates = 64;
    settings.value_scale = 1.0;
    settings.prior_weight = 1.0;
    settings.noise = 0.0;
    for _ in 0..20 {
        let board = random_board(6, &mut rng);
        let mut tree = tree_at(board);
        let square = run_gumbel(&mut tree, settings, 0).choice(&tree).unwrap();
        assert_eq!(exact_after(board, square), solve_small(board).into());
    }
}

#[test]
fn a_player_is_perfect_by_search_or_by_solver() {
    let mut rng = rng(8);
    for (simulations, exact) in [(100_000, 0), (0, 7)] {
        let effort = Effort::Simulations(simulations);
        let mut player = SearchPlayer::new(Uniform, PlayerSettings::new(effort).with_exact(exact));
        for _ in 0..30 {
            let board = random_board(7, &mut rng);
            let square = player.choose(board).square().unwrap();
            assert_eq!(exact_after(board, square), solve_small(board).into());
        }
    }
}

#[test]
fn a_player_passes_when_it_must() {
    let position: Position =
        "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X".parse().unwrap();
    assert_eq!(SearchPlayer::new(Uniform, Default::default()).choose(position.board), Move::Pass);
}

#[test]
fn temperature_varies_the_moves_by_seed() {
    let mut settings = PlayerSettings::new(Effort::Simulations(0));
    settings.temperature = 1.0;
    let mut player = SearchPlayer::new(Uniform, settings);
    let mut first_move = |seed| {
        player.new_game(seed);
        player.choose(Board::START)
    };
    assert_eq!((0..40).map(&mut first_move).collect::<std::collections::HashSet<_>>().len(), 4);
    assert_eq!(first_move(3), first_move(3));
}

#[test]
fn a_long_search_stays_within_its_memory() {
    let effort = Effort::Simulations(20_000);
    let mut settings = PlayerSettings::new(effort);
    settings.tree_bytes = 200_000;
    let mut player = SearchPlayer::new(Uniform, settings);
    player.choose(Board::START);
    assert!(player.tree().bytes() < 250_000);
    assert_eq!(player.tree().moves().map(|stats| stats.visits).sum::<u32>(), 20_000);
}

#[test]
fn several_threads_spend_the_budget_exactly_and_prove_the_same_values() {
    let mut tree = tree_at(Board::START);
    assert_eq!(tree.search_on(3, &Uniform, 5000), 5000);
    assert_eq!(tree.moves().map(|stats| stats.visits).sum::<u32>(), 5000);
    tree.shrink_to(tree.bytes() - 1);
    let mut alone = tree_at(Board::START);
    alone.search(&Uniform, 5000);
    assert!(tree.bytes().abs_diff(alone.bytes()) < alone.bytes() / 10, "old copies are dropped");

    let mut rng = rng(9);
    for _ in 0..30 {
        let board = random_board(8, &mut rng);
        let mut tree = tree_at(board);
        tree.search_on(3, &Uniform, 1_000_000);
        assert!(tree.is_proven());
        assert_eq!(tree.value(), solve_small(board).into());
    }
}

/// Asks for batches, and notes the largest that it got.
struct Batched(std::sync::atomic::AtomicUsize);

impl Evaluator for Batched {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        self.0.fetch_max(boards.len(), std::sync::atomic::Ordering::Relaxed);
        Uniform.evaluate(boards, evaluations);
    }

    fn batch_size(&self) -> usize {
        16
    }
}

#[test]
fn a_search_in_batches_spends_its_budget_exactly_and_proves_the_same_values() {
    let (evaluator, mut tree) = (Batched(0.into()), tree_at(Board::START));
    assert_eq!(tree.search(&evaluator, 501), 501);
    assert_eq!(tree.moves().map(|stats| stats.visits).sum::<u32>(), 501);
    assert_eq!(evaluator.0.load(std::sync::atomic::Ordering::Relaxed), 16);

    let mut rng = rng(5);
    for _ in 0..30 {
        let board = random_board(6, &mut rng);
        let mut tree = tree_at(board);
        assert!(tree.search(&evaluator, 100_000) < 100_000 && tree.is_proven());
        assert_eq!(tree.value(), f32::from(solve_small(board)));
    }
}

/// The move and the policy target.
fn run_classic(tree: &mut Tree, settings: ClassicSettings, seed: u64) -> (Square, Vec<f32>) {
    let (mut classic, mut rng, mut policy) = (Classic::default(), rng(seed), Vec::new());
    classic.begin(settings);
    while let Some(leaf) = classic.next_leaf(tree, &mut rng) {
        tree.complete(leaf, &Evaluation::default());
    }
    classic.improved_policy(tree, &mut policy);
    (classic.choice(tree, &mut rng).unwrap(), policy)
}

#[test]
fn the_classic_target_is_the_visits_which_follow_the_noise() {
    let mut settings = ClassicSettings::default();
    settings.simulations = 100;
    settings.dirichlet_alpha = 0.3;
    settings.temperature = 0.0;
    let mut quiet = settings;
    quiet.dirichlet_share = 0.0;
    let (_, even) = run_classic(&mut tree_at(Board::START), quiet, 1);
    assert_eq!(even, [0.25; 4]);

    let chosen = (0..20).map(|seed| {
        let mut tree = tree_at(Board::START);
        let (square, policy) = run_classic(&mut tree, settings, seed);
        let mut moves: Vec<_> = tree.moves().collect();
        moves.sort_by_key(|stats| stats.square);
        assert_eq!(policy, moves.iter().map(|m| m.visits as f32 / 100.0).collect::<Vec<_>>());
        assert!((moves.iter().map(|m| m.prior).sum::<f32>() - 1.0).abs() < 1e-5);
        assert!(moves.iter().all(|m| m.prior > 0.187));
        let favourite = moves.iter().max_by(|a, b| a.prior.total_cmp(&b.prior)).unwrap();
        assert_eq!(square, favourite.square);
        square
    });
    assert_eq!(chosen.collect::<std::collections::BTreeSet<_>>().len(), 4);
}

#[test]
fn a_classic_search_varies_by_temperature_but_never_from_a_proven_best_move() {
    let mut settings = ClassicSettings::default();
    settings.simulations = 5_000;
    settings.dirichlet_share = 0.0;
    let opening = |seed| run_classic(&mut tree_at(Board::START), settings, seed).0;
    assert_eq!((0..20).map(opening).collect::<std::collections::BTreeSet<_>>().len(), 4);

    let mut rng = rng(6);
    for seed in 0..30 {
        let board = random_board(5, &mut rng);
        let best = f32::from(solve_small(board));
        let (square, policy) = run_classic(&mut tree_at(board), settings, seed);
        assert_eq!(exact_after(board, square), best);
        for (square, share) in board.legal_moves().iter().zip(policy) {
            assert!(share == 0.0 || exact_after(board, square) == best);
        }
    }
}

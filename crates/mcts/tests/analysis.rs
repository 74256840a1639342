//! Analyses against exact values, levels against the rules, and both against a clock.

use std::collections::HashSet;

use outflank_mcts::{
    Effort, Evaluation, Evaluator, Level, Method, PlayerSettings, SearchPlayer, Uniform,
};
use outflank_rules::{Bitboard, Board, Game, Move, Symmetry};
use outflank_search::{AlphaBetaSettings, Search};
use outflank_solver::solve_small;

/// A game of `level` against itself, until `empties` squares are left.
fn game_at(level: Level, seed: u64, empties: usize) -> Game {
    let mut game = Game::default();
    while !game.is_over() && game.position().board.empties() > empties {
        game.play(level.choose(&Uniform, game.position().board, seed)).unwrap();
    }
    game
}

fn settings(simulations: u32, exact: usize) -> PlayerSettings {
    PlayerSettings::new(Effort::Simulations(simulations)).with_exact(exact)
}

#[test]
fn exact_scores_and_their_lines_agree_with_the_solver_across_passes() {
    // One gets there by the solver, and the other by proofs in the tree.
    let mut analysts =
        [settings(0, 6), settings(100_000, 0)].map(|s| SearchPlayer::new(Uniform, s));
    let mut passes = 0;
    for seed in 0..100 {
        let board = game_at(Level::MIN, seed, 6).position().board;
        for scored in analysts.iter_mut().flat_map(|analyst| analyst.analyze(board).moves) {
            let margin = -solve_small(board.try_play(scored.mv).unwrap());
            assert_eq!((scored.margin, scored.exact), (margin.into(), true));
            let end = scored.line.iter().fold(board, |at, &mv| at.try_play(mv).unwrap());
            let end = if scored.line.len() % 2 == 0 { end } else { end.swapped() };
            assert_eq!(solve_small(end), margin, "{:?}", scored.line);
            passes += usize::from(scored.line.contains(&Move::Pass));
        }
    }
    assert!(passes > 10);
}

/// Has an opinion of every board, and another of each of its images.
struct Lopsided;

impl Evaluator for Lopsided {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        for (board, evaluation) in boards.iter().zip(evaluations) {
            let hash = board.mover().0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let logits = std::array::from_fn(|square| (hash >> square & 3) as f32);
            *evaluation = Evaluation::new((hash >> 60) as f32 - 8.0, logits);
        }
    }
}

#[test]
fn symmetric_moves_score_alike_by_either_search() {
    let alpha_beta = Method::AlphaBeta(AlphaBetaSettings::new(Effort::Nodes(2000)));
    for method in [alpha_beta, Method::Tree(settings(50, 0))] {
        let mut rounds = Vec::new();
        let mut keep = |round: &outflank_search::Analysis| rounds.push(round.moves.clone());
        let last = method.search(Lopsided).analyze_until(Board::START, &|| false, &mut keep);
        assert_eq!(rounds.last(), Some(&last.moves));
        assert!(rounds.iter().all(|moves| moves[0].margin == moves[3].margin), "{rounds:?}");

        let board = game_at(Level::MIN, 1, 50).position().board;
        let upright = method.search(Lopsided).analyze(board).moves;
        for symmetry in Symmetry::ALL {
            let (image, turn) = (symmetry.board(board), |at| Move::from(symmetry.square(at)));
            let turned = method.search(Lopsided).analyze(image).moves;
            for scored in &upright {
                let line = scored.line.iter().map(|mv| mv.square().map_or(Move::Pass, turn));
                let twin = turned.iter().find(|twin| line.clone().eq(twin.line.iter().copied()));
                assert_eq!(twin.map(|twin| twin.margin), Some(scored.margin));
            }
        }
    }
}

#[test]
fn rounds_deepen_and_a_stopped_analysis_still_scores_every_move() {
    let mut rounds = Vec::new();
    let mut analyst = SearchPlayer::new(Uniform, settings(1000, 0));
    analyst.analyze_until(Board::START, &|| false, &mut |round| rounds.push(round.simulations));
    assert_eq!(rounds, [15, 62, 250, 1000]);

    for exact in [0, 60] {
        let mut analyst = SearchPlayer::new(Uniform, settings(u32::MAX, exact));
        assert_eq!(analyst.analyze_until(Board::START, &|| true, &mut |_| {}).moves.len(), 4);
    }
}

#[test]
fn a_player_out_of_time_leaves_the_solver_and_still_moves() {
    let mut player = SearchPlayer::new(Uniform, settings(u32::MAX, 60));
    assert!(Board::START.try_play(player.choose_within(Board::START, &|| 1.0).mv).is_ok());
}

#[test]
fn every_level_varies_its_games_by_the_seed_alone() {
    assert_eq!([Level::new(0), Level::new(11)], [None, None]);
    for level in Level::all() {
        let openings: HashSet<Game> = (0..6).map(|seed| game_at(level, seed, 56)).collect();
        assert!(openings.len() > 3, "level {level}");
        assert!(openings.contains(&game_at(level, 0, 56)), "level {level}");
    }
}

#[test]
fn the_low_levels_take_the_corners_that_they_are_offered() {
    for number in [1.0, 2.0, 2.5, 3.0, 4.0] {
        let (mut offered, mut taken) = (0, 0);
        for seed in 0..40 {
            for (position, mv) in game_at(Level::between(number).unwrap(), seed, 6).turns() {
                let corners = position.board.legal_moves() & Bitboard::CORNERS;
                offered += usize::from(!corners.is_empty());
                taken += corners.iter().filter(|&corner| mv == corner.into()).count();
            }
        }
        assert!(offered > 50 && 4 * taken > 3 * offered, "level {number}: {taken} of {offered}");
    }
}

#[test]
fn a_stop_ends_an_analysis_after_its_first_round() {
    let mut analyst = SearchPlayer::new(Uniform, settings(100, 0));
    assert_eq!(analyst.analyze_until(Board::START, &|| true, &mut |_| {}).simulations, 25);
}

use std::{
    cell::Cell,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use outflank_rules::Board;
use outflank_search::*;

use crate::{MOBILITY, board_with, player};

fn self_play(player: &mut impl Search) -> Vec<Choice> {
    player.new_game(0);
    let (mut board, mut choices) = (Board::START, Vec::new());
    while !board.is_over() {
        choices.push(player.choose_within(board, &|| 0.0));
        board = board.try_play(choices[choices.len() - 1].mv).unwrap();
    }
    choices
}

#[test]
fn games_by_nodes_or_depth_repeat_exactly_whatever_came_before() {
    for effort in [Effort::Nodes(2000), Effort::Depth(5)] {
        let mut used = player(MOBILITY, Effort::Nodes(50_000), 1);
        used.choose(board_with(18, 3));
        used.set_effort(effort);
        assert_eq!(self_play(&mut used), self_play(&mut player(MOBILITY, effort, 1)));
    }
}

#[test]
fn a_budget_of_nodes_is_spent_and_hardly_passed_even_by_the_solver() {
    for (empties, nodes) in [(50, 500), (40, 20_000), (20, 5_000), (20, 100_000)] {
        let mut player = player(MOBILITY, Effort::Nodes(nodes), 1);
        let spent = player.search_until(board_with(empties, 2), || false).nodes;
        assert!((nodes..nodes + 500).contains(&spent), "{spent} of {nodes}");
    }
}

#[test]
fn a_depth_is_reached_and_not_passed() {
    for (depth, reached) in [(0, 1), (1, 1), (6, 6)] {
        let mut player = player(MOBILITY, Effort::Depth(depth), 1);
        assert_eq!(player.search_until(Board::START, || false).depth, reached);
        let analysis = player.analyze(Board::START);
        assert_eq!(analysis.depth, reached);
        assert!(analysis.moves.iter().all(|scored| scored.line.len() <= reached as usize));
    }
}

#[test]
fn with_no_time_it_still_looks_one_move_ahead() {
    let mut player = player(MOBILITY, Effort::Time(Duration::ZERO), 2);
    assert_eq!(player.search_until(Board::START, || true).depth, 1);
    assert_eq!(player.analyze_until(Board::START, &|| true, &mut |_| {}).moves.len(), 4);
}

/// Counts its evaluations, and says that it is slow.
#[derive(Default)]
struct Slow(AtomicU64);

impl Evaluator for Slow {
    fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        self.0.fetch_add(boards.len() as u64, Relaxed);
        MOBILITY.evaluate(boards, evaluations);
    }

    fn batch_size(&self) -> usize {
        8
    }
}

#[test]
fn a_slow_evaluator_is_called_only_a_few_times_between_chances_to_stop() {
    let slow = Slow::default();
    for (empties, effort) in [(40, Effort::Nodes(5000)), (16, Effort::Depth(60))] {
        let mut player = player(&slow, effort, 1);
        let (asked, longest) = (Cell::new(0), Cell::new(0));
        player.search_until(board_with(empties, 4), || {
            let since = slow.0.swap(0, Relaxed);
            if asked.replace(asked.get() + 1) > 0 {
                longest.set(longest.get().max(since));
            }
            false
        });
        // Two nodes, and each may be evaluated for its score and then for its policy.
        assert!(asked.get() > 500 && longest.get() <= 4, "{asked:?} {longest:?}");
    }
}

#[test]
fn a_stop_ends_every_thread() {
    for empties in [50, 28] {
        let asked = Cell::new(0);
        let stop = || asked.replace(asked.get() + 1) >= 2000;
        let verdict =
            player(MOBILITY, Effort::Depth(60), 3).search_until(board_with(empties, 5), stop);
        assert!(!verdict.exact && asked.get() <= 2003, "{asked:?}");
    }
}

#[test]
fn a_temperature_varies_games_by_the_seed_among_moves_that_are_nearly_best() {
    let game = |temperature, seed| {
        let mut settings = AlphaBetaSettings::new(Effort::Depth(2));
        (settings.temperature, settings.seed, settings.selective) = (temperature, seed, false);
        self_play(&mut AlphaBetaPlayer::new(MOBILITY, settings))
    };
    assert!(
        game(0.0, 1) == game(0.0, 2)
            && game(1.5, 1) == game(1.5, 1)
            && game(1.5, 1) != game(1.5, 2)
    );
    let (mut judge, mut board) = (crate::unpruned(1, 1 << 20), Board::START);
    judge.set_effort(Effort::Depth(2));
    for choice in game(1.5, 1) {
        assert!(judge.analyze(board).loss(choice.mv).unwrap() <= 1.5);
        board = board.try_play(choice.mv).unwrap();
    }
}

#[test]
fn a_planned_move_takes_less_or_more_than_its_plan_but_never_over_its_limit() {
    let shares = (0..30).map(|seed| {
        let (mut player, asked) = (player(MOBILITY, Effort::Planned(200), 1), Cell::new(0.0));
        player.choose_within(board_with(44, seed), &|| asked.replace(asked.get() + 0.01));
        asked.get()
    });
    let (least, most) =
        shares.fold((f32::MAX, 0.0), |(least, most), it| (it.min(least), it.max(most)));
    assert!(least < 0.8 && 1.2 < most && most < 2.1, "{least} to {most}");
}

#[test]
fn the_solver_takes_over_only_once_it_is_likely_to_finish() {
    let mut player = player(MOBILITY, Effort::Nodes(u64::MAX), 1);
    let mut rounds = Vec::new();
    player.analyze_until(board_with(16, 1), &|| false, &mut |it| {
        rounds.push((it.nodes, it.is_exact()))
    });
    let (last, estimates) = rounds.split_last().unwrap();
    assert!(last.1 && rounds.is_sorted() && estimates.last().unwrap().0 > 10_000, "{rounds:?}");
}

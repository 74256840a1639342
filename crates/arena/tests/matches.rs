//! Matches and exams between players in this process.

use outflank_arena::{
    Ending, Entrant, Exam, ExamError, Fault, Match, Openings, OpeningsError, Player, PlayerError,
    Quality, Report, Seat,
    baselines::{AlphaBeta, Greedy, Positional, Random, Rollout},
};
use outflank_records::{obf, transcript};
use outflank_rules::{Game, Move, Square};
use outflank_solver::solve_small;
use outflank_stats::{Decision, Sprt};

/// Plays a match, and returns the transcripts that it showed.
fn play(terms: &Match, entrants: [&dyn Entrant; 2]) -> (Report, Vec<String>) {
    let mut games = Vec::new();
    let report = terms.play(entrants, |played, _| games.push(played.game.transcript()));
    (report, games)
}

fn openings(lines: &str) -> Result<Openings, OpeningsError> {
    Openings::new(transcript::parse_list(lines).unwrap())
}

/// A player that is given the same seed for every game.
struct Predictable<P>(P);

impl<P: Player> Player for Predictable<P> {
    fn new_game(&mut self, _: u64) -> Result<(), PlayerError> {
        self.0.new_game(0)
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        self.0.choose(game)
    }
}

/// Plays fairly for some games, and then on a square that is taken.
struct Cheat(i32);

impl Player for Cheat {
    fn new_game(&mut self, _: u64) -> Result<(), PlayerError> {
        self.0 -= 1;
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        if self.0 < 0 { Ok("d4".parse()?) } else { Greedy::new().choose(game) }
    }
}

#[test]
fn threads_change_nothing_and_seeds_do() {
    let openings = Openings::built_in();
    for sprt in [None, Sprt::new(0.0, 100.0)] {
        let games = |threads, seed| {
            let mut terms = Match::new(&openings, 40);
            (terms.threads, terms.seed, terms.sprt) = (threads, seed, sprt);
            let (report, games) = play(&terms, [&|| Rollout::new(20), &Greedy::new]);
            assert_eq!(matches!(report.ending, Ending::Decided(Decision::High)), sprt.is_some());
            assert_eq!(report.summary.games() as usize, games.len());
            assert_eq!(games.len() < 80, sprt.is_some());
            games
        };
        assert_eq!(games(1, 1), games(7, 1));
        assert_ne!(games(1, 1), games(1, 2));
    }
}

#[test]
fn each_baseline_beats_the_one_below() {
    let ladder: [&dyn Entrant; 5] =
        [&Random::new, &Greedy::new, &|| Rollout::new(10), &Positional::new, &|| {
            AlphaBeta::new(3, 6)
        }];
    let openings = Openings::built_in();
    for (rungs, pairs) in ladder.windows(2).zip([400, 100, 100, 30]) {
        let summary = Match::new(&openings, pairs).play([rungs[1], rungs[0]], |_, _| {}).summary;
        assert!(summary.evidence().elo().low > 0.0 && summary.mean_margin() > 0.0, "{pairs}");
    }
}

#[test]
fn forty_games_that_are_really_two_count_as_two() {
    let openings = openings("f5d6").unwrap();
    let entrants: [&dyn Entrant; 2] =
        [&|| Predictable(Random::new()), &|| Predictable(Greedy::new())];
    let (repeated, _) = play(&Match::new(&openings, 20), entrants);
    let (once, _) = play(&Match::new(&openings, 1), entrants);
    assert_eq!((repeated.summary.games(), repeated.summary.distinct_games()), (40, 2));
    assert_eq!(repeated.summary.evidence().elo(), once.summary.evidence().elo());
}

#[test]
fn an_illegal_move_ends_the_match_and_keeps_the_finished_games() {
    let openings = openings("f5d6").unwrap();
    let mut terms = Match::new(&openings, 10);
    terms.threads = 1;
    let (report, games) = play(&terms, [&Random::new, &|| Cheat(3)]);
    assert_eq!((games.len(), report.summary.games()), (3, 2));
    let Ending::Failed(error) = report.ending else { panic!("{:?}", report.ending) };
    assert_eq!(error.seat, Seat::Second);
    assert_eq!(error.to_string(), "it played an illegal move: d4 is taken; the game so far: f5d6");
}

#[test]
fn a_fault_on_one_thread_is_not_blamed_on_the_others() {
    let openings = Openings::built_in();
    let mut terms = Match::new(&openings, 1000);
    terms.threads = 8;
    let Ending::Failed(error) = play(&terms, [&|| Cheat(2), &Random::new]).0.ending else {
        panic!()
    };
    assert!(error.seat == Seat::First && matches!(error.fault, Fault::Illegal(_)));
}

#[test]
fn a_stop_ends_the_match() {
    let openings = Openings::built_in();
    let terms = Match::new(&openings, u32::MAX);
    let report = terms.play([&Random::new, &Random::new], |_, summary| {
        if summary.games() >= 10 {
            terms.stop.raise();
        }
    });
    assert!(matches!(report.ending, Ending::Stopped) && report.summary.games() >= 10);
}

#[test]
fn openings_are_unfinished_and_distinct_up_to_symmetry() {
    assert_eq!(openings("f5\nd3\nf5d6\nf5f6").unwrap().count(), 3);
    assert_eq!(openings("").err(), Some(OpeningsError::Empty));
    assert_eq!(openings("f5\nd3c3b3d2e1d6d7e3f4").err(), Some(OpeningsError::Finished(2)));
    assert_eq!(Openings::built_in().count(), 2500);
}

/// Late positions of random games, passes among them, each with the score of every move.
fn endgames() -> Vec<obf::Problem> {
    let (openings, mut problems) = (Openings::built_in(), Vec::new());
    Match::new(&openings, 30).play([&Random::new, &Random::new], |played, _| {
        let late = played.game.turns().filter(|(position, _)| position.board.empties() == 6);
        for (position, _) in late {
            let board = position.board;
            let score = |square| (Move::Place(square), -solve_small(board.play_unchecked(square)));
            let scores = board.legal_moves().iter().map(score).collect();
            problems.push(obf::Problem::new(position, scores));
        }
    });
    problems
}

fn examine(problems: &[obf::Problem], entrant: &dyn Entrant) -> Result<Quality, ExamError> {
    let mut exam = Exam::new(problems);
    exam.threads = 3;
    exam.run(entrant, |_| {})
}

#[test]
fn exact_play_loses_no_disc() {
    let problems = endgames();
    let exact = examine(&problems, &|| AlphaBeta::new(1, 6)).unwrap();
    assert_eq!((exact.best_move_rate(), exact.mean_disc_loss()), (1.0, 0.0));
    assert!(exact.skipped > 0 && (exact.positions + exact.skipped) as usize == problems.len());
}

#[test]
fn a_long_rollout_keeps_the_result_across_passes() {
    let mut player = Rollout::new(3000);
    for problem in endgames().iter().filter(|problem| !problem.scores.is_empty()) {
        let square = player.choose(&Game::new(problem.position)).unwrap();
        let achieved = problem.score_of(square.into()).unwrap();
        assert_eq!(achieved.outcome(), problem.best_score().unwrap().outcome(), "{problem}");
    }
}

#[test]
fn scores_that_are_left_out_are_computed_or_refused() {
    let mut problems = endgames();
    let listed = examine(&problems, &Random::new).unwrap();
    assert!(listed.best_move_rate() < 0.9 && listed.mean_disc_loss() > 1.0);
    problems.iter_mut().for_each(|problem| problem.scores.clear());
    assert_eq!(examine(&problems, &Random::new).unwrap(), listed);

    problems[4].position = Game::default().position();
    assert!(matches!(examine(&problems, &Random::new), Err(ExamError::Unsolved(5))));
}

#[test]
fn a_drawn_game_is_half_a_point_for_each_side() {
    let (openings, mut level) = (Openings::built_in(), 0);
    let Report { summary, .. } =
        Match::new(&openings, 200).play([&Random::new, &Random::new], |played, _| {
            let board = played.game.position().board;
            level += u32::from(board.mover().len() == board.opponent().len());
        });
    assert!(level > 0 && summary.draws == level, "{level} games ended level: {summary:?}");
    assert_eq!(summary.score(), f64::from(2 * summary.wins + level) / 800.0);
}

#[test]
fn a_player_that_takes_turns_never_thinks_in_two_games_at_once() {
    use std::sync::Mutex;

    use outflank_arena::{Player, PlayerError};
    use outflank_rules::{Game, Square};

    /// Fails where it would have to wait with its clock running.
    struct Exclusive;

    impl Player for Exclusive {
        fn new_game(&mut self, _: u64) -> Result<(), PlayerError> {
            Ok(())
        }

        fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
            static THINKING: Mutex<()> = Mutex::new(());
            let _alone = THINKING.try_lock().map_err(|_| "it had to wait")?;
            std::thread::yield_now();
            Ok(game.position().board.legal_moves().first().unwrap())
        }
    }

    let openings = Openings::built_in();
    let terms = Match { threads: 8, one_at_a_time: [true; 2], ..Match::new(&openings, 20) };
    assert_eq!(terms.play([&|| Exclusive, &|| Exclusive], |_, _| {}).summary.games(), 40);
}

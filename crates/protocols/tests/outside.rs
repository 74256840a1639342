//! Outside engines: shell scripts that follow a protocol or break it, and the real GRhino.
#![cfg(unix)]

use std::{fs, process::Command, thread, time::Duration};

use outflank_arena::{
    Ending, Match, Openings, Player, Stop, Summary, baselines::Random, play_pair,
};
use outflank_protocols::{CommandLineError, GtpEngine, NBoardEngine, Program};
use outflank_records::{TimeControl, ggf, transcript};
use outflank_rules::Game;
use tempfile::TempDir;

/// A shell script in a folder of its own. It logs its requests, and hands each to a `case`.
struct Mock(TempDir);

impl Mock {
    fn new(before: &str, cases: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let script = format!(
            "{before}\nwhile read -r line; do\necho \"$line\" >> log\ncase $line in\n{cases}\nesac\ndone"
        );
        fs::write(folder.path().join("engine.sh"), script).unwrap();
        Self(folder)
    }

    /// A GTP engine that accepts everything, and runs `on_genmove` when asked for a move.
    fn gtp(on_genmove: &str) -> Self {
        Self::new("echo Banner; echo", &format!(r"genmove*) {on_genmove};; *) printf '=\n\n';;"))
    }

    fn nboard(on_go: &str) -> Self {
        Self::new("echo Banner", &format!("go) {on_go};; ping*) echo pong ${{line#ping}};;"))
    }

    fn program(&self) -> Program {
        let mut program = Program::parse("sh engine.sh").unwrap();
        program.folder = Some(self.0.path().into());
        program
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }
}

fn game(moves: &str) -> Game {
    let mut game = transcript::parse(moves).unwrap();
    game.pass_if_forced();
    game
}

/// The error of a game in which `engine` is to move after f5 d6.
fn failure(mut engine: impl Player) -> String {
    play_pair(&mut engine, &mut Random::new(), &game("f5d6"), 0, &Stop::default())
        .unwrap_err()
        .to_string()
}

/// Waits until a process is gone, or dead and waiting to be collected.
fn assert_ends(pid: &str) {
    let has_ended = || {
        thread::sleep(Duration::from_millis(10));
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        matches!(state.trim_ascii(), [] | [b'Z', ..])
    };
    assert!((0..3000).any(|_| has_ended()), "process {pid} is still running");
}

/// The totals of one pair of games that `engine` plays from f5 d6.
fn pair_of<P: Player + 'static>(engine: impl Fn() -> P + Sync, clock: Option<f64>) -> Summary {
    let openings = Openings::new([game("f5d6")]).unwrap();
    let mut terms = Match::new(&openings, 1);
    let control = |seconds| TimeControl::new(Duration::from_secs_f64(seconds), Duration::ZERO);
    (terms.threads, terms.clock) = (1, clock.map(control));
    let report = terms.play([&engine, &Random::new], |_, _| {});
    assert!(matches!(report.ending, Ending::Complete), "{report:?}");
    report.summary
}

#[test]
fn an_engine_that_resigns_loses_that_game_and_plays_the_next() {
    let (gtp, nboard) = (Mock::gtp(r"printf '= Resign\n\n'"), Mock::nboard("echo === resign"));
    for summary in [
        pair_of(|| GtpEngine::new(gtp.program()), None),
        pair_of(|| NBoardEngine::new(nboard.program(), 1), None),
    ] {
        assert_eq!((summary.losses, summary.resignations), (2, [2, 0]));
    }
    assert_eq!(gtp.read("log").matches("boardsize").count(), 1);
}

#[test]
fn an_engine_that_hangs_under_a_clock_loses_on_time() {
    let mock = Mock::gtp("sleep 600");
    let openings = Openings::new([game("f5d6")]).unwrap();
    let mut terms = Match::new(&openings, 1);
    terms.clock = Some(TimeControl::new(Duration::from_millis(50), Duration::ZERO));
    let engine = || GtpEngine::new(mock.program());
    assert_eq!(terms.play([&engine, &engine], |_, _| {}).summary.time_losses, [1, 1]);
}

#[test]
fn engines_are_told_their_clocks() {
    let gtp = Mock::new(
        "",
        r"genmove*) printf '= resign\n\n';; time_s*) printf '? unknown\n\n';; *) printf '=\n\n';;",
    );
    pair_of(|| GtpEngine::new(gtp.program()), Some(900.25));
    assert!(
        gtp.read("log").contains("time_settings 900 0 0\ntime_left black 900 0\ngenmove black")
    );

    let nboard = Mock::nboard("echo === resign");
    pair_of(|| NBoardEngine::new(nboard.program(), 1), Some(900.25));
    let sent = ggf::parse(&nboard.read("log")).unwrap();
    assert_eq!((&sent.game, sent.notes[0].seconds), (&game("f5d6"), Some(0.75)));
    assert_eq!(sent.clocks[0].unwrap().main, Duration::from_secs(901));
}

#[test]
fn less_than_a_second_is_told_over_gtp_as_a_second_for_many_moves() {
    let mock = Mock::gtp(r"printf '= f5\n\n'");
    let mut engine = GtpEngine::new(mock.program());
    let [main, increment] = [500, 50].map(Duration::from_millis);
    engine.set_clock(&TimeControl::new(main, increment).into());
    // Whether the script answers within that time is beside the point.
    let _ = engine.choose(&Game::default());
    let log = mock.read("log");
    assert!(log.contains("time_settings 0 1 15\ntime_left black 1 15\n"), "{log}");
}

#[test]
fn nboard_gives_its_margin_in_either_dialect() {
    for answer in ["C3/-1.5/0.1", "c3 -1.50 0.1"] {
        let mock = Mock::nboard(&format!("echo === {answer}"));
        let choice = NBoardEngine::new(mock.program(), 1).choose_within(&game("f5d6"), &|| 0.0);
        assert_eq!(choice.unwrap().margin, Some(-1.5));
    }
}

#[test]
fn gtp_is_told_each_move_once_and_no_pass() {
    let mock = Mock::gtp(r"printf '= C1\r\n\r\n'");
    let mut engine = GtpEngine::new(mock.program());
    engine.new_game(0).unwrap();
    assert_eq!(engine.choose(&game("d3c3b3b2f5a3a1")).unwrap().to_string(), "c1");
    engine.choose(&game("d3c3b3b2f5a3a1c1")).unwrap();
    engine.choose(&game("f5")).unwrap();
    let log = mock.read("log").replace('\n', ", ");
    assert_eq!(
        log,
        "boardsize 8, clear_board, play black d3, play white c3, play black b3, play white b2, \
         play black f5, play white a3, play black a1, genmove white, genmove white, \
         clear_board, play black f5, genmove white, "
    );
}

#[test]
fn nboard_is_given_the_position_and_understood_in_each_dialect() {
    for answer in ["=== E3", "=== E3//0.00", "=== e3 -1.00 0.0", "===e3/2.5/0.1"] {
        let mock = Mock::nboard(&format!("echo status thinking; echo '{answer}'"));
        let (mut engine, after_pass) =
            (NBoardEngine::new(mock.program(), 6), game("d3c3b3b2f5a3a1c1"));
        engine.new_game(0).unwrap();
        assert_eq!(engine.choose(&after_pass).unwrap().to_string(), "e3");

        let log = mock.read("log");
        assert!(
            log.starts_with("nboard 2\nset depth 6\nping 1\nset game (;") && log.ends_with("go\n")
        );
        assert_eq!(ggf::parse(&log).unwrap().game.position(), after_pass.position());
    }
}

#[test]
fn a_fault_is_named_with_the_game_so_far() {
    for (on_genmove, expected) in [
        (r"printf '= A1\n\n'", "it played an illegal move: a1 flips no disc"),
        (r"printf '= PASS\n\n'", "a side that has a move may not pass"),
        (r"printf '= draw\n\n'", r#"it answered "draw", which is not a move"#),
        (r"printf '= \377\n\n'", "which is not a move"),
        (r"printf '? wrong color\n\n'", r#"it refused `genmove black`: "wrong color""#),
        (
            "echo no weights >&2; exit 3",
            r#"3) before answering `genmove black`, saying "no weights""#,
        ),
        ("kill -s KILL $$", "it ended (signal: 9"),
        ("sleep 600 & exit 4", "it ended (exit status: 4)"),
        ("yes thinking about it at some length", "it flooded its output"),
        ("cat /dev/zero", "it flooded its output"),
    ] {
        let mock = Mock::gtp(on_genmove);
        let error = failure(GtpEngine::new(mock.program()));
        assert!(error.contains(expected) && error.ends_with("the game so far: f5d6"), "{error}");
    }
    let mock = Mock::nboard("echo === PA//0.00");
    assert!(failure(NBoardEngine::new(mock.program(), 1)).contains("may not pass"));
    let missing = Program::parse("no-such-engine --gtp").unwrap();
    assert!(failure(GtpEngine::new(missing)).starts_with("cannot start no-such-engine: "));
}

#[test]
fn silence_and_chatter_both_run_out_of_time() {
    for stall in ["sleep 600", "while :; do echo status busy; sleep 0.01; done"] {
        let mock = Mock::new(stall, "");
        let mut program = mock.program();
        program.timeout = Duration::from_millis(200);
        let error = failure(NBoardEngine::new(program, 1));
        assert!(error.starts_with("it did not answer `ping 1` within 200ms"), "{error}");
    }
}

#[test]
fn an_engine_that_closes_its_output_and_lives_on_is_given_up() {
    let mock = Mock::new("exec sleep 600 >&-", "");
    let mut program = mock.program();
    program.timeout = Duration::from_secs(1);
    let error = failure(GtpEngine::new(program));
    assert!(error.contains("`boardsize 8`") && !error.contains("it ended"), "{error}");
}

#[test]
fn a_stop_ends_the_wait_for_an_answer() {
    let mock = Mock::new("sleep 600", "");
    let program = mock.program();
    program.stop.raise();
    assert!(failure(GtpEngine::new(program)).starts_with("it was asked to stop"));
}

#[test]
fn a_flood_on_standard_error_holds_nothing_up() {
    let mock = Mock::gtp(r"head -c 1000000 /dev/zero >&2; printf '= f5\n\n'");
    assert!(GtpEngine::new(mock.program()).choose(&Game::default()).is_ok());
}

#[test]
fn nothing_outlives_the_player_not_even_a_wrappers_child() {
    let mock =
        Mock::gtp(r"trap '' TERM HUP; sleep 600 & echo $$ $! > pids; printf '= f5\n\n'; wait");
    GtpEngine::new(mock.program()).choose(&Game::default()).unwrap();
    mock.read("pids").split_whitespace().for_each(assert_ends);
}

#[test]
fn a_command_line_is_split_as_a_shell_would() {
    let program = Program::parse(r#"'my engine' -l "3 4""#).unwrap();
    assert_eq!((&*program.command, &program.arguments[1][..]), ("my engine", "3 4"));
    assert_eq!(program.command_line(), "'my engine' -l '3 4'");
    assert_eq!(Program::parse(" ").err(), Some(CommandLineError::Empty));
    assert_eq!(Program::parse("a 'b").err(), Some(CommandLineError::OpenQuote));
}

#[test]
#[ignore = "needs /usr/games/gtp-rhino, from Debian's package grhino"]
fn grhino_plays_whole_games_with_passes() {
    let program = Program::parse("/usr/games/gtp-rhino -l 1 -b 0").unwrap();
    let (openings, mut passes) = (Openings::built_in(), 0);
    let grhino = || GtpEngine::new(program.clone());
    let report = Match::new(&openings, 10).play([&grhino, &Random::new], |played, _| {
        passes += played.game.moves().iter().filter(|mv| mv.square().is_none()).count();
    });
    assert!(matches!(report.ending, Ending::Complete), "{:?}", report.ending);
    assert!(report.summary.score() > 0.8 && passes > 0);
}

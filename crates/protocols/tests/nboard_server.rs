//! The NBoard engine, spoken to as GUIs do and as they should not.

use std::io::Cursor;

use outflank_arena::{Session, baselines::Greedy};
use outflank_mcts::{Effort, PlayerSettings, SearchPlayer, Uniform};
use outflank_protocols::NBoardServer;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

/// Black must pass, and loses by 48.
const ENDGAME: &str =
    "set game (;BO[8 OOO****OOOOOOOOOOOOOO*O*OOOO*O**OOOO**-*OOOOO**-OO***O**OOOOOOOO *];)";

fn searcher(simulations: u32, exact: usize) -> Session {
    let effort = Effort::Simulations(simulations);
    let settings = PlayerSettings::new(effort).with_exact(exact);
    Session::new(Box::new(SearchPlayer::new(Uniform, settings)), 0)
}

/// The replies, without the time that `go` took.
fn replies(session: Session, requests: impl Into<Vec<u8>>) -> Vec<String> {
    let mut output = Vec::new();
    let input = Cursor::new(requests.into());
    NBoardServer::new(session).serve(input, &mut output).unwrap();
    let untimed = |line: &str| line.rsplit_once('/').map_or(line, |(start, _)| start).to_owned();
    String::from_utf8(output).unwrap().lines().map(untimed).collect()
}

#[test]
fn each_request_gets_its_reply() {
    let requests = "nboard 2\nset contempt 0\nset depth 3\nwhat?\n\nMOVE f5/1.5/2\r\nmove F5\n\
                    move PA\nmove z9\nset game (;B[a1];)\nhint x\nhint 0\nlearn\nping 4\nquit\nping 5";
    assert_eq!(
        replies(searcher(1, 0), requests),
        [
            "set myname Outflank",
            "set myname Outflank3",
            "status error: f5 is taken",
            "status error: a side that has a move may not pass",
            "status error: \"z9\" is not a square from a1 to h8",
            "status error: line 1, game 1, move 1: a1 flips no disc",
            "status error: \"x\" is not a count",
            "status",
            "learned",
            "pong 4",
        ]
    );
}

#[test]
fn go_does_not_play_and_passes_are_explicit() {
    let answers = replies(searcher(1, 4), format!("{ENDGAME}\ngo\ngo\nmove PA\ngo"));
    assert_eq!(answers[..2], ["=== PA/", "=== PA/"]);
    assert!(answers[2].ends_with("/48.00"), "{answers:?}");
}

#[test]
fn hints_give_lines_and_say_when_they_are_exact() {
    let answers = replies(searcher(8, 0), format!("hint 2\n{ENDGAME}\nhint 9"));
    let [first, second, _, solved, _] = &answers[..] else { panic!("{answers:?}") };
    assert!([first, second].iter().all(|l| l.starts_with("search ") && l.ends_with(" 0.00 0 3")));
    assert!(solved.starts_with("search PA") && solved.ends_with(" -48.00 0 100%"), "{solved}");
}

#[test]
fn the_depth_sets_the_effort_only_if_it_is_followed() {
    let answers = replies(searcher(16, 0), "set depth 2\nhint 1");
    assert!(answers[0] == "set myname Outflank2" && answers[1].ends_with(" 2"), "{answers:?}");
    assert!(replies(Session::new(Box::new(Greedy::new()), 0), "set depth 2").is_empty());
}

#[test]
fn analyze_scores_each_position_for_black() {
    let answers = replies(searcher(8, 4), format!("{ENDGAME}\nmove PA\nanalyze"));
    assert_eq!(answers, ["analysis 1 -48.00", "analysis 0 -48.00"]);
}

#[test]
fn a_ping_or_the_end_of_the_input_ends_a_search_that_would_never_end() {
    for exact in [0, 60] {
        let answers = replies(searcher(u32::MAX, exact), "hint 1\ngo\nanalyze\nping 1");
        assert!(answers[0].starts_with("search ") && answers.iter().any(|l| l.starts_with("===")));
        assert_eq!(answers.last().unwrap(), "pong 1");
    }
    assert!(replies(searcher(u32::MAX, 0), "go")[0].starts_with("=== "));
}

#[test]
fn no_line_breaks_the_conversation() {
    let words = "set game depth move go hint learn analyze nboard (; ;) B[f5] BO[8 f5 d6 PA / é9 \
                 -1 8 nan 99999999999999999999999 \0 \u{2028}";
    let words: Vec<&str> = words.split(' ').collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut requests = format!("move {}\n", "x".repeat(200_000)).into_bytes();
    for _ in 0..20_000 {
        for _ in 0..rng.random_range(0..5) {
            requests.extend(format!("{} ", words.choose(&mut rng).unwrap()).bytes());
        }
        requests.extend(rng.random_bool(0.1).then(|| rng.random::<u8>()));
        requests.push(b'\n');
    }
    requests.extend(b"ping 1");
    assert_eq!(replies(searcher(1, 0), requests).last().unwrap(), "pong 1");
}

//! The GTP engine, spoken to as controllers do and as they should not.

use outflank_arena::{Player, Session, baselines::Random};
use outflank_mcts::{Effort, PlayerSettings, SearchPlayer, Uniform};
use outflank_protocols::GtpServer;
use outflank_records::transcript;
use outflank_rules::Game;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

/// After these moves, Black must pass.
const TO_A_PASS: &str = "d3c3b3b2f5a3a1c1";

fn replies(requests: impl AsRef<[u8]>) -> Vec<String> {
    replies_of(Random::new(), requests)
}

fn replies_of(player: impl Player + 'static, requests: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    GtpServer::new(Session::new(Box::new(player), 0))
        .serve(requests.as_ref(), &mut output)
        .unwrap();
    String::from_utf8(output).unwrap().split_terminator("\n\n").map(str::to_owned).collect()
}

/// The replies to `requests` once `moves` have been played.
fn replies_after(moves: &str, requests: &str) -> Vec<String> {
    let game = transcript::parse(moves).unwrap();
    let plays: String = game.turns().map(|(at, mv)| format!("play {} {mv}\n", at.turn)).collect();
    replies(plays + requests).split_off(game.moves().len())
}

#[test]
fn each_request_gets_its_reply() {
    let conversation = [
        ("protocol_version", "= 2"),
        ("7 name # who?", "=7 Outflank"),
        ("known_command reg_genmove", "= true"),
        ("known_command hint", "= false"),
        ("list_games", "= Othello"),
        ("set_game Reversi", "= "),
        ("set_game Go", "? unsupported game"),
        ("boardsize 8\r", "= "),
        ("boardsize 19", "? unacceptable size"),
        ("boardsize eight", "? syntax error"),
        ("komi 6.5", "= "),
        ("time_settings 300 0 0", "= "),
        ("time_left b 100 0", "= "),
        ("time_left b 100 -1", "? syntax error"),
        ("top_moves", "? this player does not score moves"),
        ("undo", "? cannot undo"),
        ("play black c5", "? illegal move"),
        ("play black pass", "? illegal move"),
        ("play white f4", "? illegal move"),
        ("play black i9", "? syntax error"),
        ("genmove white", "? wrong color"),
        ("PLAY\tBLACK  F5", "= "),
        ("final_score", "? cannot score"),
        ("12", "?12 unknown command"),
        ("\n# nothing\n \nquit\nname", "= "),
    ];
    let (requests, expected): (Vec<_>, Vec<_>) = conversation.into_iter().unzip();
    assert_eq!(replies(requests.join("\n")), expected);
}

#[test]
fn every_listed_command_is_understood() {
    for name in replies("list_commands")[0][2..].lines() {
        let answers = replies(format!(
            "{name}\n{name} 8\n{name} b\n{name} othello\n{name} b f5\n{name} 1 1 1\n{name} b 1 1"
        ));
        assert!(answers.iter().any(|reply| !reply.contains("syntax error")), "{name}");
    }
}

#[test]
fn a_forced_pass_may_be_sent_asked_for_or_left_out() {
    let boards = ["play black pass\n", "genmove black\n", ""].map(|pass| {
        let mut answers = replies_after(TO_A_PASS, &format!("{pass}play white e3\nshowboard"));
        assert!(answers.iter().all(|reply| reply.starts_with('=')));
        answers.pop()
    });
    assert!(boards[0] == boards[1] && boards[1] == boards[2]);
    assert_ne!(replies_after(TO_A_PASS, "genmove white"), ["= pass"]);
}

#[test]
fn undo_takes_back_what_the_controller_saw() {
    let answers = replies_after(TO_A_PASS, "showboard\nreg_genmove w\ngenmove w\nundo\nshowboard");
    assert_eq!(answers[0], answers[4]);
    assert!(answers[0].ends_with("black to move"));
}

#[test]
fn a_finished_game_is_scored_and_both_sides_pass() {
    let answers =
        replies_after("d3c3b3d2e1d6d7e3f4", "genmove b\nplay w pass\nplay w a1\nfinal_score");
    assert_eq!(answers, ["= pass", "= ", "? illegal move", "= B+64"]);
}

#[test]
fn games_against_itself_are_legal_varied_and_scored() {
    let one_game = format!("clear_board\n{}final_score\n", "genmove b\ngenmove w\n".repeat(40));
    let mut seen = Vec::new();
    for answers in replies(one_game.repeat(10)).chunks(82) {
        let mut game = Game::default();
        for reply in answers[1..81].iter().filter(|reply| *reply != "= pass") {
            game.place(reply[2..].parse().unwrap()).unwrap();
        }
        let expected = match game.black_margin().unwrap().discs() {
            0 => "= 0".to_owned(),
            lead => format!("= {}+{}", if lead > 0 { 'B' } else { 'W' }, lead.abs()),
        };
        assert_eq!(answers[81], expected);
        assert!(!seen.contains(&game));
        seen.push(game);
    }
}

#[test]
fn a_clock_ends_searches_and_solves_that_would_never_end() {
    for clock in [
        "time_settings 1 0 0",
        "time_settings 0 1 60",
        "time_settings 900 0 0\ntime_left b 0 0\ntime_left w -1 3",
    ] {
        let effort = Effort::Simulations(u32::MAX);
        let settings = PlayerSettings::new(effort).with_exact(58);
        let engine = SearchPlayer::new(Uniform, settings);
        let answers =
            replies_of(engine, format!("{clock}\n{}", "genmove b\ngenmove w\n".repeat(2)));
        assert!(answers.iter().all(|reply| reply.starts_with('=')), "{answers:?}");
    }
}

#[test]
fn top_moves_scores_every_move() {
    let engine = SearchPlayer::new(Uniform, PlayerSettings::default());
    assert_eq!(replies_of(engine, "play b f5\ntop_moves")[1], "= f4 0.00 d6 0.00 f6 0.00");
}

#[test]
fn an_endless_line_gets_one_error() {
    let long = " ".repeat(200_000);
    assert_eq!(
        replies(format!("quit{long}x\n#{long}x\nname #{long}x")),
        ["? syntax error", "= Outflank"]
    );
}

#[test]
fn no_line_breaks_the_conversation() {
    let words = "play genmove reg_genmove undo showboard boardsize komi time_left time_settings final_score \
                 b w black pass f5 d6 é9 -1 8 nan 1e999 99999999999999999999999 # \0 \u{2028}";
    let words: Vec<&str> = words.split(' ').collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut requests = Vec::new();
    for id in 0..20_000 {
        requests.extend(format!("{id} ").bytes());
        for _ in 0..rng.random_range(0..5) {
            requests.extend(format!("{} ", words.choose(&mut rng).unwrap()).bytes());
        }
        requests.extend(rng.random_bool(0.1).then(|| rng.random_range(11..=255_u8)));
        requests.push(b'\n');
    }
    let answers = replies(requests);
    assert_eq!(answers.len(), 20_000);
    assert!(
        answers.iter().enumerate().all(|(id, reply)| reply[1..].starts_with(&format!("{id} ")))
    );
}

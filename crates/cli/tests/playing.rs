//! `outflank play`, `analyze` and `nboard`, and levels.

mod common;

use common::{Sandbox, assert_says, native};
use outflank_mcts::{Level, Uniform};
use outflank_records::{ggf, transcript};
use outflank_rules::{Board, Game, Position, Square};
use outflank_solver::solve_small;
use serde_json::{Value, json};

const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");
/// After these moves, Black must pass.
const TO_A_PASS: &str = "d3c3b3b2f5a3a1c1";
const A_GAME: &str = "e6f4d3e7f7c3e3d2g4h4f3f6e2f8f5c4c1e1c5c6h3h2e8h5c2d6g6g5g8b1c7d1g3b3d8h6d7b6b4a4\
    b5a5a6b8a3b7f2g1f1g2h1g7h7a8a7c8a2a1b2h8";
/// Black must pass, and loses by 48.
const ENDGAME: &str = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";

fn last_transcript(screen: &str) -> &str {
    screen.lines().last().unwrap().strip_prefix("Transcript: ").unwrap()
}

#[test]
fn a_person_who_tries_every_square_finishes_a_game() {
    let sandbox = Sandbox::with_model("m.safetensors");
    let squares: String = Square::all().map(|square| format!("{square}\n")).collect();
    let play = |options: &str| sandbox.converse(&format!("play {options}"), squares.repeat(60));
    let screen = play("m.safetensors --level 2 --color white --seed 1");
    assert!(transcript::parse(last_transcript(&screen)).unwrap().is_over());
    assert!(screen.contains("You are white, against level 2") && screen.contains("is over: "));
    assert!(!screen.contains('\x1b'));
    assert_eq!(screen, play("m.safetensors --level 2 --color white --seed 1"));
    assert_ne!(screen, play("m.safetensors --level 2 --color white --seed 2"));
}

#[test]
fn a_bad_answer_is_explained_and_asked_again() {
    let answers =
        b"undo\nd4\na1\npass\nz9\n\xff\nlevel 11\nlevel 4.5\nhint\nF5\nundo\n\xef\xbd\x84 3\n";
    let screen =
        Sandbox::with_model("m.safetensors").converse("play m.safetensors,sims=8", answers);
    let mut rest = &screen[..];
    for part in [
        "4  .  .  *  O  X  .  .  . \n",
        "no move to take back",
        "d4 is taken. You can play d3, c4, f5, e6.",
        "a1 flips no disc",
        "may not pass",
        "no square from a1 to h8",
        "from 1 to 10",
        "Now at level 4.5",
        "Hint: ",
        "White plays",
        "Black (X) 2, White (O) 2",
        "Transcript: d3",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part}: {screen}")).1;
    }
}

#[test]
fn passes_are_announced_and_undone() {
    let sandbox = Sandbox::new();
    let screen = sandbox.converse(&format!("play random --seed 1 --moves {TO_A_PASS}"), "undo\nq");
    assert!(screen.contains("You have no move, and pass."));
    assert_eq!(last_transcript(&screen), "d3c3b3b2f5a3");
    let screen = sandbox.converse(&format!("play --color white --moves {TO_A_PASS}"), "hint\n");
    assert!(
        ["against builtin@1,level=3", "Black has no move", "Hint: "]
            .iter()
            .all(|s| screen.contains(s))
    );
}

#[test]
fn training_ends_by_offering_a_game_that_play_finds_by_itself() {
    let sandbox = Sandbox::new();
    let run = native("runs/smoke");
    assert_says(&sandbox.ok("train smoke --games 64"), &format!(" play {run} --level 3"));
    let output = sandbox.command("play").env("CLICOLOR_FORCE", "1").output().unwrap();
    let screen = String::from_utf8(output.stdout).unwrap();
    assert_says(&screen, &format!("against {run},level=3"));
    assert_says(&screen, "\x1b[");
}

#[test]
fn levels_are_in_order_and_vary_their_games() {
    let sandbox = Sandbox::new();
    sandbox.ok("train smoke --run run");
    let document = sandbox.json("eval run,level=4 --vs run,level=1 --vs run,level=7 --games 60");
    assert_eq!(document["player"], "run,level=4,seed=0");
    let score = |index: usize| document["matches"][index]["score"].as_f64().unwrap();
    assert!(score(0) > 0.6 && score(1) < 0.4, "{document}");

    let requests = "genmove b\ngenmove w\n".repeat(15);
    let game = |player: &str| sandbox.converse(&format!("gtp {player}"), &requests);
    assert_ne!(game("run,level=1"), game("run,level=1"));
    assert_eq!(game("run,level=1,seed=5"), game("run,level=1,seed=5"));
}

#[test]
fn every_legal_move_is_scored() {
    let sandbox = Sandbox::with_model("m.safetensors");
    let document = sandbox.json("analyze m.safetensors,sims=50 --moves 'F5 d6'");
    let moves = document["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &document["turn"]), (5, &json!("black")));
    for figure in ["margin", "win_chance"] {
        assert!(moves.iter().map(|scored| scored[figure].as_f64().unwrap()).is_sorted_by(f64::ge));
    }
    for scored in moves {
        assert_eq!(scored["line"][0], scored["move"]);
        assert!(transcript::parse(&format!("f5d6 {}", scored["line"])).is_ok());
    }
    let board = format!("--board '{}'", document["position"].as_str().unwrap());
    assert_eq!(sandbox.json(&format!("analyze m.safetensors,sims=50 {board}")), document);

    let after_f5 = transcript::parse("f5").unwrap().position();
    for rest in ["; d6c3'", " D6 C3'", ";d6' --moves c3"] {
        let found = sandbox.json(&format!("analyze m.safetensors --board '{after_f5}{rest}"));
        assert_eq!(found["position"], transcript::parse("f5d6c3").unwrap().position().to_string());
    }

    let text = sandbox.ok(&format!("analyze m.safetensors --board '{ENDGAME}; PS:-48;'"));
    let row = text.lines().last().unwrap().split_whitespace();
    assert!(row.take(4).eq(["pass", "-48", "0%", "pass"]), "{text}");
}

#[test]
fn the_exact_losses_of_a_review_add_up_to_the_result() {
    let sandbox = Sandbox::with_model("m.safetensors");
    sandbox.ok("eval random --vs random --games 4 --save games.pgn");
    let document = sandbox.json("analyze m.safetensors,sims=4,exact=10 --file games.pgn");
    let games = document["games"].as_array().unwrap();
    assert_eq!(games.len(), 4);
    for game in games {
        let for_black = |verdict: &Value, figure: &str| {
            verdict[figure].as_f64().unwrap() * if verdict["turn"] == "black" { 1.0 } else { -1.0 }
        };
        let ending = &game["moves"].as_array().unwrap()[50..];
        let lost: f64 = ending.iter().map(|verdict| for_black(verdict, "loss")).sum();
        let result = game["black_margin"].as_f64().unwrap();
        assert_eq!(for_black(&ending[0], "best_margin") - lost, result);
        let worst = |list: &str| {
            let mistakes = game[list].as_array().unwrap().iter().filter(|v| v["mistake"] == true);
            mistakes.map(|v| v["chance_lost"].as_f64().unwrap()).collect::<Vec<_>>()
        };
        assert!(worst("mistakes").iter().is_sorted_by(|a, b| a >= b));
        assert_eq!(worst("mistakes").first().copied(), worst("moves").into_iter().reduce(f64::max));
    }
    let text = sandbox.ok("analyze m.safetensors,sims=200 --moves d3c3b3d2e1d6d7e3f4");
    assert!(text.contains("Black wins 64-0") && text.contains("white's e3 lost"), "{text}");
}

#[test]
fn a_mistake_is_an_exact_loss_or_one_beyond_the_noise_and_never_a_symmetric_move() {
    let sandbox = Sandbox::new();
    for player in ["builtin", "builtin,sims=50"] {
        let game = &sandbox.json(&format!("analyze {player} --moves f5d6c3 --review"))["games"][0];
        assert!(game["moves"][0]["best"] == "f5" && game["mistakes"] == json!([]), "{game}");
    }
    let review = sandbox.json(&format!("analyze builtin,nodes=2000,exact=12 --moves {A_GAME}"));
    let mut small_losses = [0; 2];
    for mv in review["games"][0]["moves"].as_array().unwrap() {
        let (loss, exact) = (mv["loss"].as_f64().unwrap(), mv["exact"] == true);
        assert_eq!(mv["mistake"], loss > if exact { 0.0 } else { 3.5 }, "{mv}");
        small_losses[usize::from(exact)] += usize::from((1.5..3.5).contains(&loss));
    }
    assert!(small_losses.iter().all(|&count| count > 0), "{small_losses:?}");
}

/// An ending of 12 squares in which the mover can win, and a line of it that first loses narrowly
/// and later throws away more discs.
fn thrown_away() -> (Position, String) {
    let margin = |board: Board, square| -solve_small(board.play_unchecked(square)).discs();
    let ending = |seed| {
        let mut game = Game::default();
        while game.position().board.empties() > 12 {
            game.play(Level::MIN.choose(&Uniform, game.position().board, seed)).ok()?;
        }
        let (start, mut losses) = (game.position(), Vec::new());
        let mut game = Game::new(start);
        while !game.is_over() {
            game.pass_if_forced();
            let Position { board, turn } = game.position();
            let mut moves: Vec<_> =
                board.legal_moves().iter().map(|at| (margin(board, at), at)).collect();
            moves.sort_by_key(|&(margin, _)| -margin);
            let (played, square) = match (turn == start.turn, losses.is_empty()) {
                (false, _) => moves[0],
                (true, true) => *moves.iter().find(|(margin, _)| *margin < 0 && moves[0].0 > 0)?,
                (true, false) => *moves.last()?,
            };
            losses.push(moves[0].0 - played);
            game.place(square).ok()?;
        }
        (!start.board.must_pass() && losses[1..].iter().any(|&later| later > losses[0]))
            .then(|| (start, game.transcript()))
    };
    (0..).find_map(ending).unwrap()
}

#[test]
fn the_move_that_lost_the_game_outranks_larger_losses_and_is_shown_on_the_board() {
    let (start, moves) = thrown_away();
    let (sandbox, command) = (
        Sandbox::with_model("m.safetensors"),
        format!("analyze m.safetensors --board '{start}' --moves {moves}"),
    );
    let game = &sandbox.json(&command)["games"][0];
    let (worst, others) = game["mistakes"].as_array().unwrap().split_first().unwrap();
    assert!(
        worst["number"] == 1 && worst["chance_lost"] == 1.0 && worst["exact"] == true,
        "{game}"
    );
    assert!(others[0]["loss"].as_f64() > worst["loss"].as_f64(), "{game}");
    assert_eq!(game["turning_point"], *worst);

    let text = sandbox.ok(&command);
    let board = text.split_once("The game turned at move 1,").unwrap().1.lines().skip(3);
    let cells: Vec<_> = board.take(8).flat_map(|row| row.split_whitespace().skip(1)).collect();
    for (key, sign) in [("move", "?"), ("best", "!")] {
        assert_eq!(cells[worst[key].as_str().unwrap().parse::<Square>().unwrap().index()], sign);
    }
}

#[test]
fn what_is_quick_to_solve_is_solved_unless_exact_says_otherwise() {
    let (sandbox, moves) = (Sandbox::with_model("m.safetensors"), &A_GAME[..2 * 45]);
    let best = |options: &str| {
        sandbox.json(&format!("analyze m.safetensors{options} --moves {moves}"))["moves"][0].take()
    };
    let score = sandbox.json(&format!("solve --moves {moves}"))[0]["score"].as_f64();
    for options in ["", ",sims=8", ",depth=1", ",level=1"] {
        let best = best(options);
        assert!(best["exact"] == true && best["margin"].as_f64() == score, "{options}: {best}");
    }
    assert_eq!(best(",sims=8,exact=0")["exact"], false);
}

#[test]
fn an_annotated_game_is_read_back_with_its_margins_and_names_its_mistakes() {
    let sandbox = Sandbox::with_model("m.safetensors");
    sandbox.write(
        "in.pgn",
        format!("[Black \"Ann\"]\n\n{TO_A_PASS}e3\n\n[Black \"Bo\"]\n\n{A_GAME}\n"),
    );
    let review = |out: &str| {
        let command = format!("analyze m.safetensors,sims=4,exact=8 --file in.pgn --out {out}");
        let games = sandbox.json(&command)["games"].take();
        assert_eq!(
            sandbox.ok(&format!("games {out} --to pgn")),
            sandbox.ok("games in.pgn --to pgn")
        );
        let text = String::from_utf8(sandbox.read(out)).unwrap();
        let worst = &games[1]["mistakes"][0];
        let [side, square] = ["turn", "move"].map(|key| worst[key].as_str().unwrap());
        assert_says(&text, &format!("Move {}: {side}'s {square} lost", worst["number"]));
        (games, text)
    };
    assert_says(&review("out.PGN").1, "H8 {+48}");
    let (games, text) = review("out.ggf");
    let notes = ggf::parse(text.lines().next().unwrap()).unwrap().notes;
    let margin = games[0]["moves"][8]["margin"].as_f64().unwrap() as f32;
    assert!(notes[8].eval.is_none() && (notes[9].eval.unwrap() - margin).abs() < 0.01, "{text}");

    sandbox.refuses("analyze m.safetensors --file in.pgn --out ./in.pgn", "the input");
    sandbox.refuses("analyze m.safetensors --moves f5 --out a.txt", "must end in .ggf or .pgn");
}

#[test]
fn bad_input_is_refused() {
    let sandbox = Sandbox::with_model("m.safetensors");
    for (arguments, cause) in [
        ("play random --level 3", "only a trained model has levels"),
        ("play m.safetensors --level 0", "from 1 to 10"),
        ("play random --moves f5f5", "move 2: f5 is taken"),
        ("gtp m.safetensors,level=10.5", "from 1 to 10"),
        ("gtp m.safetensors,level=nan", "from 1 to 10"),
        ("gtp m.safetensors,level=x", "from 1 to 10"),
        ("nboard m.safetensors,level=3,sims=5", "give level or sims, not both"),
        ("analyze greedy --moves f5", "only a trained model"),
        ("analyze m.safetensors", "required"),
        ("analyze m.safetensors --moves f5a1", "move 2: a1 flips no disc"),
        ("analyze m.safetensors --board ---XO", "64 cells"),
        ("analyze m.safetensors --file m.safetensors", "not text"),
    ] {
        sandbox.refuses(arguments, cause);
    }
}

#[test]
fn a_network_plays_the_same_games_through_nboard() {
    let sandbox = Sandbox::with_model("m.safetensors");
    let games = |player: &str| {
        sandbox.ok(&format!("eval {player} --vs random --games 10 --save games.txt"));
        sandbox.take("games.txt")
    };
    let outside =
        format!("'nboard,depth=4:\"{OUTFLANK}\" nboard m.safetensors,search=mcts,exact=4'");
    assert_eq!(games(&outside), games("m.safetensors,sims=16,exact=4"));
}

#[test]
fn engines_give_hints() {
    let sandbox = Sandbox::with_model("m.safetensors");
    let replies =
        sandbox.converse("nboard m.safetensors,sims=8", "set depth 20\nmove F5\nhint 9\n");
    assert_eq!(replies.lines().filter(|line| line.ends_with(" 0 3")).count(), 3, "{replies}");
    let replies = sandbox.converse("gtp m.safetensors,sims=8", "top_moves\n");
    assert_eq!(replies.split_whitespace().count(), 1 + 2 * 4, "{replies}");
}

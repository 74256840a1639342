//! The ONNX export under ONNX Runtime, against our own inference.

use outflank_infer::{
    Architecture, Network, Weights,
    pattern::{Description, Shape},
};
use outflank_mcts::Level;
use outflank_rules::{Bitboard, Board, Game, Move};
use outflank_solver::solve_small;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::Deserialize;

use crate::{RESNET, TRAINED, exported, python};

const TOLERANCE: f32 = 0.001;

#[derive(Deserialize)]
struct Answer {
    policy: Vec<f32>,
    wdl: [f32; 3],
    margin: f32,
}

/// Runs the checker on a network's export, and holds its outputs to [`Network::predict`].
fn assert_agrees(network: &Network, boards: &[Board], batch: usize) {
    let sandbox = exported(network);
    let bitboards: Vec<_> = boards.iter().map(|b| [b.mover().0, b.opponent().0]).collect();
    sandbox.write("boards.json", serde_json::to_vec(&bitboards).unwrap());
    let arguments = ["model.onnx", "boards.json", &batch.to_string()];
    let answers = python(&sandbox, "tests/export/run_onnx.py", &arguments);
    let answers: Vec<Answer> = serde_json::from_str(&answers).unwrap();
    assert_eq!(answers.len(), boards.len());

    let mut largest = 0_f32;
    for (&board, answer) in boards.iter().zip(answers) {
        let ours = network.predict(board);
        let ours = [&ours.policy[..], &[board.must_pass().into()], &ours.wdl, &[ours.margin]];
        let theirs = [&answer.policy[..], &answer.wdl, &[answer.margin]];
        for (ours, theirs) in ours.concat().into_iter().zip(theirs.concat()) {
            assert!((ours - theirs).abs() < TOLERANCE, "{board:?}: {theirs} is not {ours}");
            largest = largest.max((ours - theirs).abs());
        }
        let mut illegal = (!board.legal_moves()).iter();
        assert!(illegal.all(|square| answer.policy[square.index()] == 0.0), "{board:?}");
    }
    println!("{} boards at batch {batch}: the largest difference is {largest:e}", boards.len());
}

/// 1,000 boards of games between low levels, with all their passes and ends.
fn played_boards(network: &Network) -> Vec<Board> {
    let levels: Vec<Level> = Level::all().take(5).collect();
    let mut boards = Vec::new();
    for seed in 0..50 {
        let mut sides = [levels[seed % 5], levels[seed / 10]].into_iter().cycle();
        let mut next =
            |board: &Board| board.try_play(sides.next()?.choose(network, *board, seed as u64)).ok();
        boards.extend(std::iter::successors(Some(Board::START), &mut next));
    }
    let (stuck, others): (Vec<_>, _) = boards.iter().partition(|b| b.legal_moves().is_empty());
    stuck.into_iter().chain(others.into_iter().step_by(3)).take(1000).collect()
}

/// Boards that games seldom or never reach.
fn odd_boards() -> Vec<Board> {
    let board = |mover, opponent| Board::new(Bitboard(mover), Bitboard(opponent)).unwrap();
    // More legal moves than the mobility feature counts.
    let crowded = board(0x0020_e630_003c_0802, 0x005a_104e_4401_7600);
    assert!(crowded.legal_moves().len() > 31);
    let mut boards = vec![
        crowded,
        board(0, 0),
        board(0xff, 0),
        board(1, 1 << 63),
        board(0xffff_ffff, 0xffff_ffff << 32),
        // A flip of six discs.
        board(1, 0x0040_2010_0804_0200),
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for round in 0..120 {
        let mut squares = |draws| (0..draws).fold(u64::MAX, |set, _| set & rng.random::<u64>());
        let (taken, own) = (!squares(1 + round % 4), squares(1 + round % 3));
        boards.push(board(taken & own, taken & !own));
    }
    boards.into_iter().flat_map(|board| [board, board.swapped()]).collect()
}

#[test]
#[ignore = "needs OUTFLANK_TEST_PYTHON, with onnx and onnxruntime"]
fn trained_networks_agree_on_real_positions() {
    let boards = played_boards(&TRAINED);
    assert_eq!(boards.len(), 1000);
    assert!(boards.iter().filter(|board| board.must_pass()).count() >= 10);
    assert!(boards.iter().filter(|board| board.is_over()).count() >= 10);
    for batch in [1, 256] {
        assert_agrees(&TRAINED, &boards, batch);
        assert_agrees(&RESNET, &boards, batch);
    }
    assert_agrees(&RESNET, &odd_boards(), 256);
}

#[test]
#[ignore = "needs OUTFLANK_TEST_PYTHON, with onnx and onnxruntime"]
fn every_shape_agrees_on_odd_boards_even_when_sums_saturate() {
    let unusual = Description {
        width: 64,
        phases: 7,
        hidden: 64,
        patterns: vec!["c3 d3 e3 c4 d4 e4 c5 d5 e5 f5 f6".into(), "a1 b2".into()],
        move_patterns: vec!["a1 b1 c1 d1 e1 f1 g1 h1 c2 d2 e2 f2".into(), "c3".into()],
    };
    let unusual = Shape::new(&unusual).ok().map(Architecture::Pattern);
    for architecture in [Architecture::pattern(16), Architecture::pattern(32), unusual] {
        for largest in [1.0, 12.0] {
            let mut weights = Weights::random(architecture.clone().unwrap(), 1);
            let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
            weights.table.fill_with(|| rng.random_range(-largest..largest));
            // Small, so that the outputs keep a trained network's range.
            weights.dense.fill_with(|| rng.random_range(-0.1..0.1) / largest);
            assert_agrees(&Network::new(&weights), &odd_boards(), 256);
        }
    }
}

#[test]
#[ignore = "needs OUTFLANK_TEST_PYTHON, with onnxruntime"]
fn the_python_example_plays_a_whole_game() {
    let said = python(&exported(&TRAINED), "../../scripts/play_onnx.py", &["model.onnx"]);
    let mut game = Game::default();
    let transcript = said.lines().next().unwrap();
    for at in (0..transcript.len()).step_by(2) {
        game.place(transcript[at..at + 2].parse().unwrap()).unwrap();
    }
    assert_eq!(said, format!("{transcript}\nBlack's margin: {}\n", game.black_margin().unwrap()));
    for (position, mv) in game.turns() {
        let policy = TRAINED.predict(position.board).policy;
        if let Move::Place(square) = mv {
            assert!(policy.iter().all(|&other| other < policy[square.index()] + TOLERANCE));
        }
    }
}

#[test]
#[ignore = "needs OUTFLANK_TEST_PYTHON, with onnxruntime"]
fn the_python_examples_levels_take_corners_and_count_out_the_end() {
    let (sandbox, mut corners) = (exported(&TRAINED), Vec::new());
    for (level, exact) in [("1", 0), ("2.5", 1), ("3", 2), ("5", 6)] {
        let arguments = ["model.onnx", "--level", level, "--seed", "1"];
        let said = python(&sandbox, "../../scripts/play_onnx.py", &arguments);
        let game = outflank_records::transcript::parse(said.lines().next().unwrap()).unwrap();
        assert!(game.is_over(), "{said}");
        for (position, mv) in game.turns() {
            let (board, offered) =
                (position.board, position.board.legal_moves() & Bitboard::CORNERS);
            if board.empties() <= exact {
                assert_eq!(-solve_small(board.try_play(mv).unwrap()), solve_small(board));
            } else if exact < 6 && !offered.is_empty() {
                corners.push(offered.iter().any(|corner| mv == corner.into()));
            }
        }
    }
    assert!(4 * corners.iter().filter(|&&taken| taken).count() > 3 * corners.len(), "{corners:?}");
}

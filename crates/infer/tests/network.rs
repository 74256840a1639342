//! Features, symmetry and the file. `outflank-net` tests the forward pass against burn's.

use outflank_infer::{
    pattern::{Shape, features::*},
    *,
};
use outflank_mcts::Evaluation;
use outflank_rules::{
    Board, Position, Square, Symmetry,
    kernel::{Portable, Simd},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// Every board of some random games, passes and ends included.
fn boards(games: usize) -> Vec<Board> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut next = |board: &Board| match board.legal_moves() {
        moves if moves.is_empty() => board.must_pass().then(|| board.swapped()),
        moves => Some(board.play_unchecked(moves.iter().nth(rng.random_range(0..moves.len()))?)),
    };
    let mut boards = Vec::new();
    for _ in 0..games {
        boards.extend(std::iter::successors(Some(Board::START), &mut next));
    }
    boards
}

fn network(width: usize) -> Network {
    let mut weights = Weights::random(Architecture::pattern(width).unwrap(), 2);
    weights.table.iter_mut().for_each(|weight| *weight *= 5.0);
    Network::new(&weights)
}

fn resnet() -> Network {
    Network::new(&Weights::random(Architecture::resnet(2, 32).unwrap(), 2))
}

#[test]
fn a_resnets_results_do_not_depend_on_the_batch() {
    let (network, boards) = (resnet(), &boards(1)[..23]);
    let mut evaluations = vec![Evaluation::default(); boards.len()];
    network.evaluate_with(Simd::active(), boards, &mut evaluations);
    for (&board, evaluation) in boards.iter().zip(evaluations) {
        assert_eq!(network.predict(board).margin, evaluation.margin);
    }
}

#[test]
fn indices_equal_those_read_square_by_square() {
    fn index(list: &str, base: u16, digit: impl Fn(Square) -> u16) -> u16 {
        list.split(' ').rev().fold(0, |index, name| index * base + digit(name.parse().unwrap()))
    }
    for board in boards(5) {
        let indices = Indexer::get().indices(&[board])[0];
        for (view, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            let seen = symmetry.board(board);
            let mobility = |side: Board| (32 * side.empties() + side.legal_moves().len()) as u16;
            let mut plain = vec![mobility(seen), mobility(seen.swapped())];
            for side in [seen, seen.swapped()] {
                plain.push(index(TRIANGLE, 2, |square| side.legal_moves().contains(square).into()));
            }
            let disc = |s| {
                u16::from(seen.mover().contains(s)) + 2 * u16::from(seen.opponent().contains(s))
            };
            plain.extend(PATTERNS.map(|list| index(list, 3, disc)));
            assert_eq!(indices.map(|feature| feature[view])[..], plain);
        }
    }
}

#[test]
fn values_ignore_symmetry_and_the_policy_turns_with_the_board() {
    let network = network(16);
    for board in boards(2) {
        let original = network.predict(board);
        for symmetry in Symmetry::ALL {
            let turned = network.predict(symmetry.board(board));
            assert_eq!((turned.margin, turned.wdl), (original.margin, original.wdl));
            for square in Square::all() {
                let moved = turned.policy[symmetry.square(square).index()];
                assert!((moved - original.policy[square.index()]).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn every_instruction_set_gives_the_same_bits() {
    let boards = boards(5);
    for network in Shape::WIDTHS.map(network) {
        let run = |simd| {
            let mut evaluations = vec![Evaluation::default(); boards.len()];
            network.evaluate_with(simd, &boards, &mut evaluations);
            evaluations
        };
        for simd in Simd::available() {
            assert!(run(simd) == run(Simd::Portable(Portable)), "{simd}");
        }
    }
}

#[test]
fn passes_and_finished_games_are_predicted_for_the_mover() {
    let network = network(16);
    let position: Position =
        "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X".parse().unwrap();
    let (passing, other) =
        (network.predict(position.board), network.predict(position.board.swapped()));
    assert_eq!(
        (passing.margin, passing.wdl[0], passing.policy),
        (-other.margin, other.wdl[2], [0.0; 64])
    );
    let drawn: Position = format!("{}{} X", "X".repeat(32), "O".repeat(32)).parse().unwrap();
    assert_eq!(network.predict(drawn.board).wdl, [0.0, 1.0, 0.0]);
}

#[test]
fn a_file_round_trips_to_the_same_bytes() {
    for mut network in [network(16), resnet()] {
        network.provenance.games = 7;
        let bytes = network.to_safetensors();
        let read = Network::from_safetensors(&bytes).unwrap();
        assert_eq!((read.architecture(), read.provenance.games), (network.architecture(), 7));
        assert_eq!(read.predict(Board::START), network.predict(Board::START));
        assert!(read.to_safetensors() == bytes);
        assert_eq!(Network::new(&read.weights()).predict(Board::START), read.predict(Board::START));
    }
}

#[test]
fn cut_flipped_and_newer_files_are_refused() {
    [network(16), resnet()].map(|network| network.to_safetensors()).into_iter().for_each(spoil);
}

fn spoil(bytes: Vec<u8>) {
    for length in [0, 7, 100, bytes.len() - 1] {
        assert!(matches!(
            Network::from_safetensors(&bytes[..length]),
            Err(FileError::NotSafetensors(_))
        ));
    }
    for at in [3, 2000, bytes.len() / 2, bytes.len() - 1] {
        let mut flipped = bytes.clone();
        flipped[at] ^= 4;
        assert!(Network::from_safetensors(&flipped).is_err(), "byte {at}");
    }
    let key = br#"format_version\":1"#;
    let at = bytes.windows(key.len()).position(|window| window == key).unwrap();
    let mut newer = bytes;
    newer[at + key.len() - 1] = b'2';
    assert!(matches!(Network::from_safetensors(&newer), Err(FileError::Newer(2))));
}

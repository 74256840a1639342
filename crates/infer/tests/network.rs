//! Features, symmetry and the file. `outflank-net` tests the forward pass against burn's.

use outflank_infer::{
    pattern::{Description, Shape},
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

/// It differs from the default in every way, and has patterns whose indices pass 16 bits.
fn unusual() -> Description {
    Description {
        width: 16,
        phases: 5,
        hidden: 96,
        patterns: vec!["c3 d3 e3 c4 d4 e4 c5 d5 e5 f5 f6".into(), "a1 b2".into()],
        move_patterns: vec![
            "b1 c1 d1 e1 f1 g1 b2 c2 d2 e2 f2 g2 b3 c3 d3 e3 f3".into(),
            "c3".into(),
        ],
    }
}

fn network(description: &Description) -> Network {
    let mut weights = Weights::random(Architecture::Pattern(Shape::new(description).unwrap()), 2);
    weights.table.iter_mut().for_each(|weight| *weight = (25.0 * *weight).min(1.0));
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
fn rows_equal_those_read_square_by_square() {
    fn index(list: &str, base: usize, digit: impl Fn(Square) -> usize) -> usize {
        list.split(' ').rev().fold(0, |index, name| index * base + digit(name.parse().unwrap()))
    }
    for description in [Description::default(), unusual()] {
        let shape = Shape::new(&description).unwrap();
        let features = shape.features();
        for board in boards(5) {
            let rows = features.indexer().rows(&[board]);
            for (view, symmetry) in Symmetry::ALL.into_iter().enumerate() {
                let seen = symmetry.board(board);
                let sides = [seen, seen.swapped()];
                let mut plain = sides.map(|side| 32 * side.empties() + side.mobility()).to_vec();
                for list in &description.move_patterns {
                    let moves = sides.map(Board::legal_moves);
                    plain.extend(moves.map(|moves| index(list, 2, |s| moves.contains(s).into())));
                }
                let disc = |s| {
                    usize::from(seen.mover().contains(s))
                        + 2 * usize::from(seen.opponent().contains(s))
                };
                plain.extend(description.patterns.iter().map(|list| index(list, 3, disc)));
                let found = (rows.iter().enumerate())
                    .map(|(feature, rows)| rows[view] as usize - features.rows_of(feature).start);
                assert_eq!(found.collect::<Vec<_>>(), plain);
            }
        }
    }
}

#[test]
fn values_ignore_symmetry_and_the_policy_turns_with_the_board() {
    let network = network(&unusual());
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
    let small =
        |width| Description { width, patterns: vec!["c3 d3 e3".into()], ..Default::default() };
    let descriptions = Shape::WIDTHS.map(small).into_iter().chain([Default::default(), unusual()]);
    for network in descriptions.map(|description| network(&description)) {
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
    let network = network(&Description::default());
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
    for mut network in [network(&Description::default()), network(&unusual()), resnet()] {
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
fn a_compact_file_is_a_third_as_long_and_off_by_half_a_step_at_most() {
    for network in [network(&Description::default()), network(&unusual())] {
        let bytes = network.to_compact_safetensors().unwrap();
        assert!(3 * bytes.len() < network.to_safetensors().len());
        let (before, after) =
            (network.weights(), Network::from_safetensors(&bytes).unwrap().weights());
        assert_eq!(before.dense, after.dense);
        let largest = before.table.iter().fold(0.0, |most, weight| weight.abs().max(most));
        assert!(
            before.table.iter().zip(&after.table[..]).all(|(a, b)| (a - b).abs() < 0.15 * largest)
        );
        spoil(bytes);
    }
    assert_eq!(resnet().to_compact_safetensors(), None);
}

#[test]
fn cut_flipped_and_newer_files_are_refused() {
    [network(&Description::default()), network(&unusual()), resnet()]
        .map(|network| network.to_safetensors())
        .into_iter()
        .for_each(spoil);
}

#[test]
fn weights_that_would_overflow_are_refused() {
    let load = |architecture: &Architecture, change: fn(f32) -> f32| {
        let mut weights = Weights::random(architecture.clone(), 2);
        weights.dense.iter_mut().for_each(|weight| *weight = change(*weight));
        Network::from_safetensors(&Network::new(&weights).to_safetensors())
    };
    let [shallow, deep] = [1, 20].map(|blocks| Architecture::resnet(blocks, 16).unwrap());
    for architecture in &[Architecture::default(), shallow] {
        let enormous = load(architecture, |weight| 3e38_f32.copysign(weight));
        assert!(matches!(enormous, Err(FileError::Enormous)), "{architecture}");
        let large = load(architecture, |weight| 50.0 * weight).unwrap();
        assert!(boards(1).into_iter().all(|board| large.predict(board).margin.is_finite()));
    }
    assert!(matches!(load(&deep, |weight| weight + 1.0), Err(FileError::Enormous)));
    assert!(load(&deep, |weight| weight).is_ok());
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
    let key = br#"format_version\":"#;
    let at = bytes.windows(key.len()).position(|window| window == key).unwrap();
    let mut newer = bytes;
    newer[at + key.len()] = b'4';
    assert!(matches!(Network::from_safetensors(&newer), Err(FileError::Newer(4))));
}

fn replace(bytes: &[u8], old: &str, new: &str) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
    [&bytes[..at], new.as_bytes(), &bytes[at + old.len()..]].concat()
}

#[test]
fn a_file_has_the_newest_version_its_whole_description_and_a_checksum_of_that() {
    for description in [Description::default(), unusual()] {
        let bytes = network(&description).to_safetensors();
        let header = String::from_utf8_lossy(&bytes[..2000]);
        assert!(
            header.contains(r#"format_version\":3"#) && header.contains("patterns"),
            "{header}"
        );
    }
    let changed = replace(&network(&unusual()).to_safetensors(), "a1 b2", "a1 b3");
    let error = Network::from_safetensors(&changed).unwrap_err();
    assert_eq!(error.to_string(), "it is damaged: its checksum does not match");
}

#[test]
fn a_description_of_only_a_width_is_the_first_versions_network() {
    let stored: Architecture = serde_json::from_str(r#"{"kind":"pattern","width":32}"#).unwrap();
    assert_eq!((stored.table_dims(), Some(stored)), ([173_409, 32], Architecture::pattern(32)));
}

#[test]
fn a_patterns_squares_may_come_in_any_order() {
    let of = |list: &str| Shape::new(&Description { patterns: vec![list.into()], ..unusual() });
    assert_eq!(of("B2, a1\th1").unwrap().description().patterns, ["a1 h1 b2"]);
    assert_eq!(of("B2, a1\th1"), of("a1 h1 b2"));
}

#[test]
fn a_bad_description_is_refused_with_its_cause() {
    let with = |list: &str| Description { patterns: vec![list.into()], ..unusual() };
    let rows = |last: char| ('1'..=last).flat_map(|r| ('a'..='h').map(move |c| format!("{c}{r} ")));
    for (description, cause) in [
        (Description { width: 48, ..unusual() }, "width must be one of [16, 32, 64, 128, 256]"),
        (Description { phases: 0, ..unusual() }, "phases must be from 1 to 64, not 0"),
        (Description { hidden: 0, ..unusual() }, "hidden must be a multiple of 32"),
        (Description { hidden: 40, ..unusual() }, "hidden must be a multiple of 32"),
        (Description { patterns: vec!["a1".into(); 43], ..unusual() }, "at most 46, not 47"),
        (Description { patterns: vec![], ..unusual() }, "at least 1, not 0"),
        (with("a1 a9"), r#"has "a9", which is no square"#),
        (with("a1 A1"), "has a1 twice"),
        (with(" "), "must have from 1 to 20 squares"),
        (with(&rows('3').collect::<String>()), "must have from 1 to 20 squares"),
        (with(&rows('2').collect::<String>()), "would take 1321 MiB"),
    ] {
        let error = Shape::new(&description).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

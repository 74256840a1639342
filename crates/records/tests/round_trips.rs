//! What is written reads back the same, and no damage to it causes a panic.

use outflank_records::{Format, Games, Note, ReadOptions, Record, ggf, obf, text, transcript};
use outflank_rules::{Game, Margin, Position};
use proptest::{collection::vec, option, prelude::*, sample::Index, test_runner::RngSeed};

/// Random games of any length, half of them from a later position than the standard start.
fn games() -> impl Strategy<Value = Game> {
    (vec(any::<Index>(), 0..70), option::of(0..40usize)).prop_map(|(choices, restart)| {
        let mut game = Game::default();
        for (ply, choice) in choices.into_iter().enumerate() {
            if restart == Some(ply) {
                game = Game::new(game.position());
            }
            game.pass_if_forced();
            let moves: Vec<_> = game.position().board.legal_moves().iter().collect();
            if !moves.is_empty() {
                game.place(*choice.get(&moves)).unwrap();
            }
        }
        game
    })
}

fn read(file: &[u8]) -> Vec<Record> {
    Games::read(file, ReadOptions::default()).unwrap().map(|game| game.unwrap().unwrap()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_game_survives_its_transcript(game in games()) {
        let with_passes: String = game.moves().iter().map(ToString::to_string).collect();
        for text in [game.transcript(), with_passes.to_uppercase()] {
            prop_assert_eq!(&transcript::parse_from(game.start(), &text)?, &game);
        }
    }

    #[test]
    fn a_record_survives_ggf(
        game in games(),
        name in option::of("[a-zé(;]{1,8}"),
        notes in vec((option::of(-64f32..64.0), option::of(0f32..999.0)), 140),
    ) {
        let notes = notes[..game.moves().len()].iter();
        let notes = notes.map(|&(eval, seconds)| Note { eval, seconds });
        let black = name.filter(|name| !name.contains("(;"));
        let result = game.black_margin().map(|margin| margin.to_string());
        let mut record = Record::new(game);
        (record.black, record.result, record.notes) = (black, result, notes.collect());
        prop_assert_eq!(ggf::parse(&record.to_string())?, record);
    }

    #[test]
    fn no_name_breaks_a_ggf_line(game in games(), name in "[\\[\\]();B\n]{0,12}") {
        let mut record = Record::new(game.clone());
        record.white = Some(name);
        let line = record.to_string();
        prop_assert!(!line.contains('\n'));
        prop_assert_eq!(ggf::parse(&line)?.game, game);
    }

    #[test]
    fn a_file_survives_each_format_and_is_told_from_the_others(games in vec(games(), 1..5)) {
        for format in [Format::Transcript, Format::Pgn, Format::Ggf] {
            let fits = |game: &&Game| {
                format != Format::Transcript
                    || game.start() == Position::START && game.moves().len() > 2
            };
            let games: Vec<_> = games.iter().filter(fits).cloned().map(Record::new).collect();
            let file: String = games.iter().map(|record| format.write(record).unwrap()).collect();
            if !games.is_empty() {
                let found = read(file.as_bytes()).into_iter().map(|record| record.game);
                prop_assert!(found.eq(games.into_iter().map(|record| record.game)), "{file}");
            }
        }
    }

    #[test]
    fn any_name_survives_pgn(game in games(), name in r#"B[\[\]{}();"“”\\%# é5f]{0,12}B"#) {
        let result = game.black_margin().map(|margin| margin.to_string());
        let mut record = Record::new(game);
        (record.black, record.result) = (Some(name), result);
        prop_assert_eq!(read(Format::Pgn.write(&record)?.as_bytes()), [record]);
    }

    #[test]
    fn a_problem_survives_obf(game in games(), scores in vec(-64..=64, 0..20)) {
        let position = game.position();
        let moves = position.board.legal_moves().iter().map(Into::into);
        let scores = moves.zip(scores.into_iter().map(Margin::saturating)).collect();
        let problem = obf::Problem::new(position, scores);
        prop_assert_eq!(obf::parse(&problem.to_string())?, [problem]);
    }

    #[test]
    fn damage_causes_no_panic(game in games(), edits in vec(any::<(Index, u8)>(), 1..6), end: Index) {
        let line = format!("{}; F5:+2;", game.start());
        let record = Record::new(game);
        let pgn = Format::Pgn.write(&record)?;
        for text in [record.game.transcript() + "\n", record.to_string(), pgn, line] {
            let mut bytes = text.into_bytes();
            bytes.truncate(end.index(bytes.len()) + 1);
            for (at, byte) in &edits {
                *at.get_mut(&mut bytes) = *byte;
            }
            let _ = Games::read(&bytes[..], ReadOptions::default()).map(Iterator::count);
            if let Ok(text) = text::decode(&bytes) {
                let _ = (transcript::parse(&text), transcript::parse_list(&text));
                let _ = (obf::parse(&text), ggf::parse_all(&text).count());
            }
        }
    }
}

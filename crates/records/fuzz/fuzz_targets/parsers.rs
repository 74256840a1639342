//! No file causes a panic, and whatever is read survives being written and read again. The files
//! that the fuzzer starts from decide which parser it exercises.
#![no_main]

use outflank_records::{Format, Games, ReadOptions, Record, obf, text, transcript};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(text) = text::decode(file) {
        let _ = transcript::parse(&text);
        for problem in obf::parse(&text).unwrap_or_default() {
            assert_eq!(problem.to_string().parse(), Ok(problem));
        }
    }
    for record in read(file) {
        for format in [Format::Transcript, Format::Pgn, Format::Ggf] {
            let Ok(written) = format.write(&record) else { continue };
            let again = read(written.as_bytes());
            if written != "\n" {
                let [again] = &again[..] else { panic!("{written}") };
                assert_eq!(again.game.start(), record.game.start(), "{written}");
                assert_eq!(again.game.transcript(), record.game.transcript(), "{written}");
            }
        }
    }
});

fn read(file: &[u8]) -> Vec<Record> {
    Games::read(file, ReadOptions::default()).into_iter().flatten().flatten().flatten().collect()
}

//! The calls as C makes them.

use std::{
    ffi::{CStr, CString, c_char},
    mem::MaybeUninit,
    ptr::{null, null_mut},
    thread,
};

use outflank_infer::{Architecture, Network, Weights};
use outflank_mcts::Level;

use crate::{OutflankStatus::*, *};

/// Black must pass after these.
const TO_A_PASS: &str = "d3c3b3b2f5a3a1c1";
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";
const ENDGAME: &str = "OOOXXXXOOOOOOOOOOOOOOXOXOOOOXOXXOOOOXX-XOOOOOXX-OOXXXOXXOOOOOOOO X";

type Outcome<T> = std::result::Result<T, (OutflankStatus, String)>;

fn text(pointer: *const c_char) -> String {
    // SAFETY: The library's text ends in a zero.
    unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().to_owned()
}

fn call<T>(function: impl FnOnce(Option<&mut MaybeUninit<T>>) -> OutflankStatus) -> Outcome<T> {
    let mut out = MaybeUninit::uninit();
    match function(Some(&mut out)) {
        // SAFETY: A call that succeeds has written its result.
        Ok => Outcome::Ok(unsafe { out.assume_init() }),
        status => Err((status, text(outflank_last_error()))),
    }
}

#[track_caller]
fn assert_fails<T>(outcome: Outcome<T>, status: OutflankStatus, cause: &str) {
    let failure = outcome.err().expect("it should fail");
    assert!(failure.0 == status && failure.1.contains(cause), "{failure:?}");
}

fn load(bytes: &[u8]) -> Outcome<Box<OutflankModel>> {
    // SAFETY: It is a slice.
    call(|out| unsafe { outflank_model_load(bytes.as_ptr(), bytes.len(), out) }).map(Option::unwrap)
}

fn model(architecture: Architecture) -> Box<OutflankModel> {
    load(&Network::new(&Weights::random(architecture, 1)).to_safetensors()).unwrap()
}

fn game(position: Option<&str>, moves: &str) -> Outcome<Box<OutflankGame>> {
    let (position, moves) =
        (position.map(|text| CString::new(text).unwrap()), CString::new(moves).unwrap());
    let position = position.as_deref().map_or(null(), CStr::as_ptr);
    // SAFETY: Both are C strings or null.
    call(|out| unsafe { outflank_game_new(position, moves.as_ptr(), out) }).map(Option::unwrap)
}

fn state(game: &OutflankGame) -> OutflankState {
    call(|out| outflank_game_state(Some(game), out)).unwrap()
}

fn scores(
    model: &OutflankModel,
    game: &OutflankGame,
    (limit, amount): (OutflankLimit, f64),
    stop: Option<&OutflankStop>,
    capacity: usize,
) -> Outcome<Vec<OutflankScore>> {
    let mut scores = Vec::with_capacity(capacity);
    // SAFETY: There is that much room, and the call says how much of it was filled.
    unsafe {
        let (model, game, out) = (Some(model), Some(game), scores.as_mut_ptr());
        let count = call(|count| {
            outflank_score_moves(model, game, limit, amount, stop, out, capacity, count)
        });
        scores.set_len(count?);
    }
    Outcome::Ok(scores)
}

#[test]
fn a_game_plays_passes_and_undoes() {
    let mut game = game(None, "").unwrap();
    let start = state(&game);
    assert_eq!((start.black, start.white), (1 << 28 | 1 << 35, 1 << 27 | 1 << 36));
    assert_eq!(start.legal_moves, 1 << 19 | 1 << 26 | 1 << 37 | 1 << 44);
    assert_eq!(call(|out| outflank_game_flips(Some(&game), 37, out)), Outcome::Ok(1 << 36));
    assert_fails(call(|out| outflank_game_flips(Some(&game), 0, out)), IllegalMove, "a1 flips no");
    for (mv, status) in [(27, IllegalMove), (OUTFLANK_PASS, IllegalMove), (65, BadArgument)] {
        assert_eq!((outflank_game_play(Some(&mut game), mv), state(&game)), (status, start));
    }
    assert_eq!(outflank_game_play(Some(&mut game), 37), Ok);
    assert!(!state(&game).black_to_move);
    assert_eq!(call(|out| outflank_game_undo(Some(&mut game), out)), Outcome::Ok(37));
    assert_eq!((outflank_game_undo(Some(&mut game), None), state(&game)), (NoMove, start));

    let mut game = self::game(None, TO_A_PASS).unwrap();
    assert!(state(&game).must_pass && state(&game).legal_moves == 0);
    assert_eq!(outflank_game_play(Some(&mut game), OUTFLANK_PASS), Ok);
    let ended = state(&self::game(None, WIPE_OUT).unwrap());
    assert!(ended.is_over && ended.black_margin == 64 && !ended.must_pass);
}

#[test]
fn moves_are_read_as_people_write_them() {
    for rest in ["e3", " PASS E3\r\n", ",pa,e3", "pse3"] {
        let (game, mut moves) = (game(None, &format!("{TO_A_PASS}{rest}")).unwrap(), [0; 10]);
        // SAFETY: There is room for ten.
        let count = call(|count| unsafe {
            outflank_game_moves(Some(&game), moves.as_mut_ptr(), 10, count)
        });
        assert_eq!((count.unwrap(), &moves[8..]), (10, &[OUTFLANK_PASS, 20][..]));
    }
    assert_fails(game(None, "f5f5"), IllegalMove, "move 2: f5 is taken");
    for bad in ["f5d", "f5é6", "f5d♟", "f5 i9"] {
        assert_fails(game(None, bad), BadArgument, "move 2: ");
    }
    assert_fails(game(Some("XO"), ""), BadArgument, "64 cells");
    for mv in 0..=OUTFLANK_PASS {
        // SAFETY: The library's text ends in a zero.
        let parsed = call(|out| unsafe { outflank_move_parse(outflank_move_name(mv), out) });
        assert_eq!(parsed, Outcome::Ok(mv));
    }
    assert_eq!([7, 64, 65].map(|mv| text(outflank_move_name(mv))), ["h1", "pass", ""]);
}

#[test]
fn text_is_never_written_past_its_buffer() {
    let (game, mut buffer) = (game(Some(ENDGAME), "").unwrap(), [1; 67]);
    // SAFETY: There is room for 67.
    let mut write =
        |room| unsafe { outflank_game_position(Some(&game), buffer.as_mut_ptr(), room) };
    assert_eq!([write(66), write(67)], [BadArgument, Ok]);
    assert_eq!(text(buffer.as_ptr()), ENDGAME);
}

#[test]
fn a_null_is_an_error_that_names_the_argument() {
    let (model, game) = (model(Architecture::default()), game(None, "").unwrap());
    let (model, game, quick) = (Some(&*model), Some(&*game), OUTFLANK_QUICK);
    let mut count = MaybeUninit::uninit();
    let refused = |status, name: &str| {
        assert_eq!((status, text(outflank_last_error())), (BadArgument, format!("{name} is NULL")));
    };
    // SAFETY: Any pointer may be null.
    unsafe {
        refused(outflank_model_load(null(), 9, Some(&mut MaybeUninit::uninit())), "bytes");
        refused(outflank_model_open(null(), Some(&mut MaybeUninit::uninit())), "path");
        refused(outflank_move_parse(null(), Some(&mut MaybeUninit::uninit())), "name");
        refused(outflank_game_new(null(), null(), None), "out");
        refused(outflank_game_transcript(None, null_mut(), 9), "game");
        refused(outflank_game_transcript(game, null_mut(), 9), "out");
        refused(outflank_game_moves(game, null_mut(), 9, None), "count");
        let count = Some(&mut count);
        refused(outflank_score_moves(model, game, quick, 0.0, None, null_mut(), 9, count), "out");
    }
    refused(
        outflank_choose(None, game, quick, 0.0, 0, None, Some(&mut MaybeUninit::uninit())),
        "model",
    );
    refused(outflank_game_play(None, 0), "game");
    refused(outflank_stop_raise(None), "stop");
}

#[test]
fn a_bad_model_leaves_a_null_handle_and_a_message() {
    let mut bytes = Network::new(&Weights::random(Architecture::default(), 1)).to_safetensors();
    *bytes.last_mut().unwrap() ^= 1;
    assert_fails(load(&bytes), BadModel, "damaged");
    assert_fails(load(&[]), BadModel, "not a whole .safetensors file");

    let (path, mut out) = (CString::new("é".repeat(999)).unwrap(), MaybeUninit::uninit());
    // SAFETY: The path is a C string, and the call always writes its handle.
    unsafe {
        assert_eq!(outflank_model_open(path.as_ptr(), Some(&mut out)), BadModel);
        assert!(out.assume_init().is_none());
    }
    assert!(text(outflank_last_error()).starts_with("cannot load éé"));
}

#[test]
fn a_panic_becomes_an_error_on_its_own_thread() {
    let fail = || call::<()>(|_| guard(|| panic!("{} is odd", 3)));
    assert_fails(thread::spawn(fail).join().unwrap(), InternalError, "3 is odd");
    assert_eq!(thread::spawn(|| text(outflank_last_error())).join().unwrap(), "");
}

#[test]
fn each_limit_chooses_and_a_level_is_the_rust_one() {
    let (model, game) = (model(Architecture::default()), game(None, "f5d6c3").unwrap());
    let choose = |game: &OutflankGame, limit, amount, seed| {
        call(|out| outflank_choose(Some(&model), Some(game), limit, amount, seed, None, out))
    };
    for seed in 0..20 {
        let mv = Level::between(2.5).unwrap().choose(&model.0, game.0.position().board, seed);
        assert_eq!(choose(&game, OUTFLANK_LEVEL, 2.5, seed), Outcome::Ok(moves::encode(mv)));
    }
    for (limit, cause) in
        [(OUTFLANK_LEVEL, "level"), (OUTFLANK_NODES, "nodes"), (OUTFLANK_MILLISECONDS, "milli")]
    {
        assert_eq!(state(&game).legal_moves >> choose(&game, limit, 5.0, 0).unwrap() & 1, 1);
        for amount in [0.0, -1.0, 1e16, f64::NAN] {
            assert_fails(choose(&game, limit, amount, 0), BadArgument, cause);
        }
    }
    assert_fails(choose(&game, 4, 1.0, 0), BadArgument, "no limit 4");
    let [stuck, over] = [TO_A_PASS, WIPE_OUT].map(|moves| self::game(None, moves).unwrap());
    assert_eq!(choose(&stuck, OUTFLANK_QUICK, 0.0, 0), Outcome::Ok(OUTFLANK_PASS));
    assert_fails(choose(&over, OUTFLANK_QUICK, 0.0, 0), NoMove, "over");
}

#[test]
fn scores_come_best_first_with_their_lines() {
    let (model, quick) = (model(Architecture::default()), (OUTFLANK_QUICK, 0.0));
    let mut endgame = game(Some(ENDGAME), "").unwrap();
    let [best] = scores(&model, &endgame, quick, None, 1).unwrap()[..] else { panic!() };
    assert_eq!((best.margin, best.exact, best.line[0]), (-48.0, true, best.r#move));
    for &mv in &best.line[..best.line_length.into()] {
        assert_eq!(outflank_game_play(Some(&mut endgame), mv), Ok);
    }
    assert_eq!(state(&endgame).black_margin, -48);
    assert_eq!(scores(&model, &endgame, quick, None, 9), Outcome::Ok(vec![]));

    let opening = game(None, "f5d6").unwrap();
    let all = scores(&model, &opening, (OUTFLANK_NODES, 500.0), None, 9).unwrap();
    assert_eq!(all.iter().map(|score| 1 << score.r#move).sum::<u64>(), state(&opening).legal_moves);
    assert!(all.is_sorted_by(|a, b| a.margin >= b.margin));
    assert_fails(scores(&model, &opening, (OUTFLANK_LEVEL, 3.0), None, 9), BadArgument, "level");
}

#[test]
fn another_thread_stops_the_endless_searches_of_either_network() {
    let game = game(None, "f5d6").unwrap();
    for model in [Architecture::default(), Architecture::resnet(1, 16).unwrap()].map(model) {
        let (stop, endless) = (call(|out| outflank_stop_new(out)).unwrap(), (OUTFLANK_NODES, 1e15));
        let stop = stop.as_deref();
        let choose = |out: Option<&mut _>| {
            outflank_choose(Some(&model), Some(&game), endless.0, endless.1, 0, stop, out)
        };
        thread::scope(|scope| {
            let chosen = scope.spawn(|| call(choose).unwrap());
            let scored = scope.spawn(|| scores(&model, &game, endless, stop, 9).unwrap());
            assert_eq!(outflank_stop_raise(stop), Ok);
            assert_eq!(state(&game).legal_moves >> chosen.join().unwrap() & 1, 1);
            assert_eq!(scored.join().unwrap().len(), 5);
        });
    }
}

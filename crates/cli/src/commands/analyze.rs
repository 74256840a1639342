use std::{
    iter,
    ops::Range,
    path::{Path, PathBuf},
};

use clap::ArgGroup;
use outflank_app::{
    Error,
    game_file::{self, GameSource},
    player::{HELP, PlayerSpec},
    review::{AnnotatedFile, Review, ReviewedMove, Scores, Totals, analyze, line_text, review},
};
use outflank_records::Record;
use outflank_rules::{Color, Game, Square};
use serde_json::{Value, json};

use crate::{
    describe,
    input::{Decoding, GameSoFar, parse_range},
    output::{count, print_json, print_styled, say, warn},
    player,
    table::{Table, cells},
};

/// Score every move of a position, or review games
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[command(group = ArgGroup::new("input").args(["moves", "board", "file"]).multiple(true).required(true))]
pub struct Args {
    /// A MODEL. Its nodes or ms go to each position, and its sims to each legal move
    #[arg(default_value = "builtin")]
    player: String,
    #[command(flatten)]
    so_far: GameSoFar,
    /// Review the games of this file or run, or score the positions of an .obf file
    #[arg(long, value_name = "GAMES|FILE.obf", conflicts_with_all = ["moves", "board"])]
    file: Option<PathBuf>,
    /// Leave out the first A games, and stop after B: 0..10 is the first ten
    #[arg(long, value_name = "A..B", value_parser = parse_range, conflicts_with_all = ["moves", "board"])]
    range: Option<Range<u64>>,
    #[command(flatten)]
    decoding: Decoding,
    /// Review the moves even if the game is unfinished. A finished game is always reviewed
    #[arg(long, conflicts_with = "file")]
    review: bool,
    /// Also write the reviewed games, with their margins and mistakes, to a .ggf or .pgn file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let player = player::load(&self.player)?;
        if let Some(file) = &self.file {
            if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("obf")) {
                return self.score_positions(&player, file);
            }
            let mut source = GameSource::open(file, self.range.clone(), self.decoding.encoding)?;
            let games = iter::once(source.first(&mut warn))
                .chain(iter::from_fn(|| source.next(&mut warn).transpose()));
            self.review_all(&player, games.map(|game| game.map(|it| (it.index + 1, it.record))))?;
            return source.finish();
        }
        let game = self.so_far.game()?;
        if self.review || self.out.is_some() || game.is_over() && !game.moves().is_empty() {
            return self.review_all(&player, [Ok((1, Record::new(game)))]);
        }
        let scores = analyze(&player, game.position().board, &|| false)?;
        if !self.json {
            return print_scores(&game, scores);
        }
        let mut document = document(&game, &scores);
        document["player"] = player.analysis_name().into();
        print_json(&document)
    }

    fn score_positions(&self, player: &PlayerSpec, file: &Path) -> Result<(), Error> {
        if self.out.is_some() {
            return Err(Error::file(file, "it holds positions, and --out is for reviewed games"));
        }
        let (problems, mut documents) =
            (game_file::problems(file, self.decoding.encoding)?, Vec::new());
        let wanted =
            |(index, _): &(u64, _)| self.range.as_ref().is_none_or(|it| it.contains(index));
        for (index, problem) in (0..).zip(problems).filter(wanted) {
            let game = Game::new(problem.position);
            let scores = analyze(player, problem.position.board, &|| false)?;
            if self.json {
                documents.push(document(&game, &scores));
            } else {
                say!("Position {}", index + 1)?;
                print_scores(&game, scores).and_then(|()| say!(""))?;
            }
        }
        if self.json {
            print_json(&json!({ "player": player.analysis_name(), "positions": documents }))?;
        }
        Ok(())
    }

    /// Each game comes after its number.
    fn review_all(
        &self,
        player: &PlayerSpec,
        games: impl IntoIterator<Item = Result<(u64, Record), Error>>,
    ) -> Result<(), Error> {
        let create = |out| AnnotatedFile::create(out, self.file.as_deref().as_slice());
        let (mut out, mut documents) = (self.out.as_deref().map(create).transpose()?, Vec::new());
        let mut totals = Totals::default();
        for game in games {
            let (number, record) = game?;
            let review = review(player, record)?;
            totals.add(&review);
            if let Some(out) = &mut out {
                out.add(&review)?;
            }
            if self.json {
                documents.push_mut(json!(review))["game"] = number.into();
                continue;
            }
            match print_review(number, &review).and_then(|()| say!("")) {
                // The file is still wanted when `head` has seen enough.
                Err(Error::OutputClosed) if out.is_some() => {}
                printed => printed?,
            }
        }
        out.map(AnnotatedFile::finish).transpose()?;
        if self.json {
            let player = player.analysis_name();
            return print_json(&json!({ "player": player, "games": documents, "players": totals }));
        }
        if totals.0.iter().map(|total| total.games).sum::<u32>() <= 2 {
            return Ok(());
        }
        let mut table =
            Table::new(["Player", ">Games", ">Moves", ">Discs lost", ">A move", ">Mistakes"]);
        for it in totals.0 {
            let [lost, mean] = [it.discs_lost, it.discs_lost / f64::from(it.moves.max(1))];
            table.row(cells![
                it.name,
                it.games,
                it.moves,
                format!("{lost:.1}"),
                format!("{mean:.2}"),
                it.mistakes
            ]);
        }
        table.print()
    }
}

fn document(game: &Game, Scores { moves, depth, nodes, .. }: &Scores) -> Value {
    let (position, turn) = (game.position().to_string(), game.position().turn.to_string());
    json!({ "position": position, "turn": turn, "moves": moves, "depth": depth, "nodes": nodes })
}

fn print_scores(game: &Game, Scores { moves, depth, nodes, .. }: Scores) -> Result<(), Error> {
    let position = game.position();
    print_styled(&format!("{}\n", describe::game(game)))?;
    if game.is_over() {
        return say!("The game is over: {}.", describe::result(position));
    }
    let depth = if depth > 0 { format!("depth {depth}, ") } else { String::new() };
    say!("{} to move ({depth}{} nodes)", describe::side(position.turn), count(nodes))?;
    let mut table = Table::new(["Move", ">Margin", ">Win", "Line"]);
    for scored in moves {
        let win = format!("{:.0}%", 100.0 * scored.win_chance);
        table.row(cells![scored.mv, scored.margin_text(), win, line_text(&scored.line)]);
    }
    table.print()
}

fn print_review(number: u64, review: &Review) -> Result<(), Error> {
    let Record { game, black, white, .. } = &review.record;
    let [black, white] = [(black, "Black"), (white, "White")]
        .map(|(name, side)| name.as_deref().unwrap_or(side).replace(char::is_control, " "));
    let result =
        if game.is_over() { describe::result(game.position()) } else { "unfinished".into() };
    say!("Game {number}: {black} against {white}, {result}")?;
    let mut table = Table::new([">#", "Side", "Move", ">Margin", "Best", ">Margin", ">Lost"]);
    for mv @ ReviewedMove { number, position, played, best, .. } in &review.moves {
        let sign = if played.is_mistake { "?" } else { "" };
        let own =
            cells![number, position.turn, format!("{}{sign}", played.mv), played.margin_text()];
        let better =
            (best.mv != played.mv).then(|| cells![best.mv, best.margin_text(), mv.loss_text()]);
        table.row(own.into_iter().chain(better.into_iter().flatten()));
    }
    table.print()?;

    let [black, white] = [Color::Black, Color::White].map(|color| review.discs_lost(color));
    say!("\nDiscs lost: Black {black:.1}, White {white:.1}")?;
    if let Some(before) = review.moves.iter().rposition(|mv| !mv.is_exact())
        && let Some(first) = review.moves.get(before + 1)
    {
        say!("The margins are exact from move {}.", first.number)?;
    }
    let (mistakes, mut table) = (review.mistakes(), Table::new([">", ""]));
    say!(
        "Worst mistakes{}",
        if mistakes.is_empty() { ": none" } else { ", by the chance to win:" }
    )?;
    mistakes.into_iter().for_each(|mv| table.row(cells![mv.number, mv]));
    table.print()?;
    review.turning_point().map_or(Ok(()), print_turning_point)
}

fn print_turning_point(mv: &ReviewedMove) -> Result<(), Error> {
    let ReviewedMove { number, position, played, best, .. } = mv;
    let [before, after] = [best, played].map(|scored| scored.margin_text());
    say!("\nThe game turned at move {number}, from {before} to {after}.")?;
    say!(
        "{} played {} (?), and better was {} (!).",
        describe::side(position.turn),
        played.mv,
        best.mv
    )?;
    let signs = [(played.mv, " ? "), (best.mv, " ! ")];
    let sign = |square: Square| Some(signs.iter().find(|(signed, _)| *signed == square.into())?.1);
    print_styled(&describe::board(*position, None, sign))
}

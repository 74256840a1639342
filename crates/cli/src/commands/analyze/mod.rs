mod annotated;
mod figure;
mod position;
mod review;
mod verdict;

use std::{iter, ops::Range, path::PathBuf};

use annotated::AnnotatedFile;
use clap::ArgGroup;
use outflank_app::Error;
use outflank_arena::Stop;
use outflank_records::Record;
use position::Scores;
use review::Review;
use serde_json::json;

use crate::{
    game_source::{GameSource, parse_range},
    input::{Decoding, GameSoFar},
    output::{print_json, say},
    player::{self, Contender},
};

/// Score every move of a position, or review games
#[derive(clap::Args)]
#[command(after_help = player::HELP)]
#[command(group = ArgGroup::new("input").args(["moves", "board", "file"]).multiple(true).required(true))]
pub struct Args {
    /// A MODEL. Its sims go to each legal move, and its nodes or ms to each position. With no
    /// options, a pattern network analyses by alpha-beta
    player: String,
    #[command(flatten)]
    so_far: GameSoFar,
    /// Review the games of this file or run
    #[arg(long, value_name = "GAMES", conflicts_with_all = ["moves", "board"])]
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
        let player = Contender::load(&self.player, &Stop::default())?;
        let (Some(model), Some(network)) = (&player.searcher, player.network()) else {
            let why =
                "only a trained model scores moves: name builtin, a run or a .safetensors file";
            return Err(Error::input(format!("player {:?}: {why}", self.player)));
        };
        let analyst = &mut *model.analyst();
        let name = match model.analysis_options() {
            Some(options) => format!("{}{options}", player::with_full_name(&self.player)),
            None => player.name.clone(),
        };
        let review = |number, record| Review::new(number, record, analyst, network);
        if let Some(file) = &self.file {
            let mut source = GameSource::open(file, self.range.clone(), self.decoding)?;
            let games =
                iter::once(source.first()).chain(iter::from_fn(|| source.next().transpose()));
            self.review_all(
                games.map(|game| game.map(|it| (it.index + 1, it.record))),
                review,
                &name,
            )?;
            return source.finish();
        }

        let game = self.so_far.game()?;
        if self.review || self.out.is_some() || game.is_over() && !game.moves().is_empty() {
            return self.review_all([Ok((1, Record::new(game)))], review, &name);
        }
        let scores = Scores::new(&game, analyst, network);
        if self.json { print_json(&scores.json(&name)) } else { scores.print() }
    }

    /// Each game comes after its number.
    fn review_all(
        &self,
        games: impl IntoIterator<Item = Result<(u64, Record), Error>>,
        mut review: impl FnMut(u64, Record) -> Review,
        player: &str,
    ) -> Result<(), Error> {
        let create = |out| AnnotatedFile::create(out, self.file.as_deref());
        let (mut out, mut documents) = (self.out.as_deref().map(create).transpose()?, Vec::new());
        for game in games {
            let review = game.map(|(number, record)| review(number, record))?;
            if let Some(out) = &mut out {
                out.add(&review)?;
            }
            if self.json {
                documents.push(review.json());
                continue;
            }
            match review.print().and_then(|()| say!("")) {
                // The file is still wanted when `head` has seen enough.
                Err(Error::OutputClosed) if out.is_some() => {}
                printed => printed?,
            }
        }
        out.map(AnnotatedFile::finish).transpose()?;
        if self.json {
            print_json(&json!({ "player": player, "games": documents }))
        } else {
            Ok(())
        }
    }
}

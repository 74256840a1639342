//! Reading GTP's requests.

use outflank_arena::{Period, PlayerError};
use outflank_rules::{Color, Move};

use crate::lines::Line;

/// Every name that [`Command::parse`] knows.
pub(super) const COMMANDS: [&str; 20] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "top_moves",
    "undo",
    "showboard",
    "final_score",
    "time_settings",
    "time_left",
    "list_games",
    "set_game",
];

/// A line that is owed a reply.
pub(super) struct Request {
    /// Digits to repeat in the reply, or nothing.
    pub(super) id: String,
    pub(super) command: Result<Command, Refusal>,
}

pub(super) enum Command {
    ProtocolVersion,
    Name,
    Version,
    IsKnown(String),
    ListCommands,
    ListGames,
    Quit,
    NewGame,
    Play(Color, Move),
    Generate(Color),
    Suggest(Color),
    TopMoves,
    TimeSettings {
        main: f64,
        overtime: Period,
    },
    TimeLeft(Color, Period),
    Undo,
    ShowBoard,
    FinalScore,
    /// Well formed, and without effect.
    Ignored,
}

/// The text of an error reply. Where GTP has standard words, controllers rely on them.
#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("unknown command")]
    Unknown,
    #[error("syntax error")]
    Syntax,
    #[error("unacceptable size")]
    Size,
    #[error("unsupported game")]
    Game,
    #[error("illegal move")]
    Illegal,
    #[error("wrong color")]
    OutOfTurn,
    #[error("cannot undo")]
    CannotUndo,
    #[error("cannot score")]
    CannotScore,
    #[error("this player does not score moves")]
    NoScores,
    #[error("the player failed: {0}")]
    Player(String),
}

impl Refusal {
    pub(super) fn player(error: PlayerError) -> Self {
        // An empty line would end the reply.
        Self::Player(error.to_string().replace('\n', " "))
    }
}

impl Request {
    /// None for a line with nothing but white space and a comment.
    pub(super) fn parse(line: &Line) -> Option<Self> {
        let (code, comment) =
            line.text.split_once('#').map_or((&*line.text, false), |(code, _)| (code, true));
        let code = code.replace(|c: char| c.is_control() && c != '\t', "").to_ascii_lowercase();
        let mut words: Vec<&str> = code.split_whitespace().collect();
        let has_id = words.first()?.bytes().all(|byte| byte.is_ascii_digit());
        let id = if has_id { words.remove(0) } else { "" };
        let command =
            if line.is_cut && !comment { Err(Refusal::Syntax) } else { Command::parse(&words) };
        Some(Self { id: id.to_owned(), command })
    }
}

impl Command {
    fn parse(words: &[&str]) -> Result<Self, Refusal> {
        Ok(match *words {
            ["protocol_version"] => Self::ProtocolVersion,
            ["name"] => Self::Name,
            ["version"] => Self::Version,
            ["known_command", name] => Self::IsKnown(name.to_owned()),
            ["list_commands"] => Self::ListCommands,
            ["list_games"] => Self::ListGames,
            ["quit"] => Self::Quit,
            ["clear_board"] | ["set_game", "othello" | "reversi"] => Self::NewGame,
            ["set_game", _, ..] => return Err(Refusal::Game),
            ["boardsize", size] if number(size)? == 8.0 => Self::NewGame,
            ["boardsize", _] => return Err(Refusal::Size),
            ["play", side, mv] => Self::Play(color(side)?, mv.parse().or(Err(Refusal::Syntax))?),
            ["genmove", side] => Self::Generate(color(side)?),
            ["reg_genmove", side] => Self::Suggest(color(side)?),
            ["top_moves"] => Self::TopMoves,
            ["undo"] => Self::Undo,
            ["showboard"] => Self::ShowBoard,
            ["final_score"] => Self::FinalScore,
            ["komi", komi] => number(komi).and(Ok(Self::Ignored))?,
            ["time_settings", main, seconds, moves] => {
                Self::TimeSettings { main: number(main)?, overtime: period(seconds, moves)? }
            }
            ["time_left", side, seconds, moves] => {
                Self::TimeLeft(color(side)?, period(seconds, moves)?)
            }
            [name, ..] if COMMANDS.contains(&name) => return Err(Refusal::Syntax),
            _ => return Err(Refusal::Unknown),
        })
    }
}

fn color(word: &str) -> Result<Color, Refusal> {
    match word {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(Refusal::Syntax),
    }
}

fn period(seconds: &str, moves: &str) -> Result<Period, Refusal> {
    Ok(Period { seconds: number(seconds)?, moves: moves.parse().or(Err(Refusal::Syntax))? })
}

fn number(word: &str) -> Result<f64, Refusal> {
    word.parse().ok().filter(|number: &f64| number.is_finite()).ok_or(Refusal::Syntax)
}

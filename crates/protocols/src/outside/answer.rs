//! What a program answers, and how it can fail to.

use std::{io, process::ExitStatus, time::Duration};

use outflank_rules::{Move, Square};

/// How a program let its game down. A `request` is the last line that it was sent.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages show what the fields are")]
pub enum EngineError {
    /// The system could not run it.
    #[error("cannot start {command}: {cause}")]
    Start { command: String, cause: io::Error },
    /// Its time ran out.
    #[error("it did not answer `{request}` within {timeout:?}")]
    Silent { request: String, timeout: Duration },
    /// It exited, or closed its output. `last_words` is its last line on standard error.
    #[error("it {} before answering `{request}`{}", ended(.status), saying(.last_words))]
    Gone { request: String, status: Option<ExitStatus>, last_words: Option<String> },
    /// It sent far more than any answer needs.
    #[error("it flooded its output instead of answering `{request}`")]
    Flood { request: String },
    /// It answered with an error.
    #[error("it refused `{request}`: {reason:?}")]
    Refused { request: String, reason: String },
    /// It was asked for a move and gave something else.
    #[error("it answered {0:?}, which is not a move")]
    NotAMove(String),
    /// It passed when it had a move.
    #[error("it played an illegal move: a side that has a move may not pass")]
    Passed,
    /// The game does not begin at the standard start.
    #[error("a GTP engine cannot be given a position, only the moves from the standard start")]
    CustomStart,
    /// Its [`Stop`](outflank_arena::Stop) was raised.
    #[error("it was asked to stop")]
    Stopped,
}

fn ended(status: &Option<ExitStatus>) -> String {
    status.map_or("closed its output".to_owned(), |status| format!("ended ({status})"))
}

fn saying(last_words: &Option<String>) -> String {
    last_words.as_ref().map(|words| format!(", saying {words:?}")).unwrap_or_default()
}

/// The square that starts an answer, before any evaluation or time. None is a resignation.
pub(super) fn parse_move(answer: &str) -> Result<Option<Square>, EngineError> {
    let word = answer.trim().split([' ', '\t', '/']).next().unwrap_or_default();
    match word.parse() {
        Ok(Move::Place(square)) => Ok(Some(square)),
        Ok(Move::Pass) => Err(EngineError::Passed),
        Err(_) if word.eq_ignore_ascii_case("resign") => Ok(None),
        Err(_) => Err(EngineError::NotAMove(excerpt(answer))),
    }
}

/// As much of a program's text as belongs in a message.
pub(super) fn excerpt(text: &str) -> String {
    text.trim().chars().take(200).collect()
}

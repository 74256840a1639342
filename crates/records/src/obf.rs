//! OBF: positions with the exact score of their moves, one a line.
//!
//! A line is `<64 cells> <side>; <move>:<score>; …`, and the list of scores may be missing. Blank
//! lines are skipped, and a comment runs from `#`, `%` or `//` to the end of its line.
//!
//! Egaroucid's training data is read too: `<64 cells> <score>`, with `X` to move.

use std::{fmt, str::FromStr};

use outflank_rules::{Margin, Move, Position};

use crate::{Error, Fault, board, error::excerpt, text::content_lines};

/// A position, and what is known of its moves. It is displayed as its line of OBF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// The position to solve.
    pub position: Position,
    /// Legal moves, each with the mover's final margin after it, in the file's order. Some or all
    /// of the moves may be missing.
    pub scores: Vec<(Move, Margin)>,
}

impl Problem {
    /// A position with these scores, which may be none.
    pub fn new(position: Position, scores: Vec<(Move, Margin)>) -> Self {
        Self { position, scores }
    }

    /// The highest score listed.
    pub fn best_score(&self) -> Option<Margin> {
        self.scores.iter().map(|&(_, score)| score).max()
    }

    /// The score of `mv`, if it is listed.
    pub fn score_of(&self, mv: Move) -> Option<Margin> {
        self.scores.iter().find(|&&(listed, _)| listed == mv).map(|&(_, score)| score)
    }

    /// Adds an entry such as `G8:+18`.
    fn add_score(&mut self, entry: &str) -> Result<(), Fault> {
        let malformed = || Fault::NotAScore(excerpt(entry));
        let (name, score) = entry.split_once(':').ok_or_else(malformed)?;
        // Some programs pad the list with `--:-127`.
        if name.trim() == "--" {
            return Ok(());
        }
        let mv = name.trim().parse().map_err(|_| malformed())?;
        let score = parse_margin(score).ok_or_else(malformed)?;
        self.position.try_play(mv)?;
        match self.score_of(mv) {
            None => self.scores.push((mv, score)),
            Some(earlier) if earlier == score => {}
            Some(_) => return Err(Fault::TwoScores(mv)),
        }
        Ok(())
    }
}

/// Reads a file of problems. An empty file has none.
///
/// ```
/// let line = "-OXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXX X; A1:+64;";
/// let problems = outflank_records::obf::parse(line)?;
/// assert_eq!(problems[0].best_score(), Some(outflank_rules::Margin::MAX));
/// assert_eq!(problems[0].to_string(), line);
/// # Ok::<(), outflank_records::Error>(())
/// ```
pub fn parse(text: &str) -> Result<Vec<Problem>, Error> {
    // A number after the cells could also be the side, unless some are larger than any side's.
    let scored = |line: &str| line.split_once(' ')?.1.parse::<i8>().ok();
    let is_training_data =
        content_lines(text).any(|(_, line)| scored(line).is_some_and(|n| !(-2..=2).contains(&n)));
    let parse = |line: &str| match line.split_once(' ') {
        Some((cells, _)) if is_training_data && scored(line).is_some() => {
            format!("{cells} X").parse()
        }
        _ => line.parse(),
    };
    content_lines(text)
        .map(|(number, line)| parse(line).map_err(|fault| Error::from(fault).on_line(number)))
        .collect()
}

impl FromStr for Problem {
    type Err = Fault;

    /// Reads one line. Its fields may also be quoted, or parted by commas, as spreadsheets do.
    fn from_str(line: &str) -> Result<Self, Fault> {
        let (position, scores) = board::read(line)?;
        let mut fields = scores
            .split([';', ','])
            .map(|field| field.trim_matches(|c: char| c.is_whitespace() || "\"]".contains(c)))
            .filter(|field| !field.is_empty());
        let mut problem = Self { position, scores: Vec::new() };
        fields.try_for_each(|entry| problem.add_score(entry))?;
        Ok(problem)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{};", self.position)?;
        self.scores.iter().try_for_each(|(mv, score)| match mv {
            Move::Place(square) => write!(f, " {}:{score};", square.to_string().to_uppercase()),
            Move::Pass => write!(f, " PS:{score};"),
        })
    }
}

/// Reads a whole number of discs, which may have a typeset minus sign or zero decimals.
fn parse_margin(text: &str) -> Option<Margin> {
    let discs: f32 = text.trim().replace('−', "-").parse().ok()?;
    if discs.fract() == 0.0 { Margin::new(discs as i32) } else { None }
}

//! A game between a person and an engine.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use outflank_app::{
    Error,
    player::{PlayerSpec, parse_level},
    review::margin_text,
};
use outflank_arena::Session;
use outflank_mcts::Level;
use outflank_records::text::narrow;
use outflank_rules::{Color, Game, Move};

use crate::{
    describe,
    output::{print_styled, say},
};

pub const HELP: &str = "Type a square marked *, such as f5, or hint, undo, level N or quit.";

/// How many moves a hint shows.
const HINTS: usize = 3;
/// Far longer than any answer, and a bound for input that has no line endings.
const MAX_ANSWER_BYTES: u64 = 1024;

pub struct TerminalGame<'a> {
    game: Game,
    person: Color,
    opponent: &'a PlayerSpec,
    session: Session,
    seed: u64,
}

/// What comes of a line that the person types.
enum Next {
    /// The game has changed.
    GoOn,
    /// Say this, and ask again.
    Reply(String),
    Leave,
}

impl<'a> TerminalGame<'a> {
    pub fn new(game: Game, person: Color, opponent: &'a PlayerSpec, seed: u64) -> Self {
        Self { game, person, opponent, session: opponent.session(seed), seed }
    }

    pub fn set_level(&mut self, level: Level) -> Result<(), String> {
        self.session =
            self.opponent.at_level(level).map_err(|why| why.to_string())?.session(self.seed);
        Ok(())
    }

    /// Plays until the game ends or the person leaves. The transcript is the last thing shown,
    /// even if the opponent fails.
    pub fn play(mut self) -> Result<(), Error> {
        let played = self.take_turns();
        if self.game.is_over() {
            let result = describe::result(self.game.position());
            print_styled(&format!("\n{}", describe::game(&self.game)))?;
            say!("The game is over: {result}.")?;
        }
        say!("Transcript: {}", self.game.transcript())?;
        played
    }

    fn take_turns(&mut self) -> Result<(), Error> {
        while !self.game.is_over() {
            let turn = self.game.position().turn;
            if self.game.pass_if_forced() {
                if turn == self.person {
                    say!("You have no move, and pass.")?;
                } else {
                    say!("{} has no move, and passes.", describe::side(turn))?;
                }
            } else if turn != self.person {
                let mv = self.engine_move().map_err(Error::other)?;
                self.game.play(mv).expect("an engine's moves are legal");
                say!("{} plays {mv}.", describe::side(turn))?;
            } else if !self.ask_person()? {
                break;
            }
        }
        Ok(())
    }

    fn engine_move(&mut self) -> Result<Move, String> {
        let choice = self.session.choose(&self.game, &|| 0.0);
        choice.map(|choice| choice.mv).map_err(|error| format!("the opponent failed: {error}"))
    }

    /// Asks until the game changes, and says whether the person is still there.
    fn ask_person(&mut self) -> Result<bool, Error> {
        print_styled(&format!("\n{}", describe::game(&self.game)))?;
        loop {
            match prompt("Your move: ")?.map_or(Next::Leave, |answer| self.obey(&answer)) {
                Next::GoOn => return Ok(true),
                Next::Reply(text) => say!("{text}")?,
                Next::Leave => return Ok(false),
            }
        }
    }

    fn obey(&mut self, answer: &str) -> Next {
        let answer = narrow(answer).to_lowercase();
        let words: Vec<_> = answer.split_whitespace().collect();
        match words[..] {
            [] | ["help" | "?"] => Next::Reply(HELP.to_owned()),
            ["quit" | "q" | "exit" | "resign"] => Next::Leave,
            ["hint" | "h"] => Next::Reply(self.hint()),
            ["undo" | "u"] => self.undo(),
            ["level", number] => {
                let set = parse_level(number).and_then(|level| self.set_level(level));
                Next::Reply(set.map_or_else(|why| why, |()| format!("Now at level {number}.")))
            }
            _ => match words.concat().parse() {
                Ok(mv) => self.try_move(mv),
                Err(_) => Next::Reply(format!("That is no square from a1 to h8. {HELP}")),
            },
        }
    }

    fn try_move(&mut self, mv: Move) -> Next {
        let Err(why) = self.game.play(mv) else { return Next::GoOn };
        let legal = self.game.position().board.legal_moves();
        let names: Vec<_> = legal.iter().map(|square| square.to_string()).collect();
        Next::Reply(format!("Not legal: {why}. You can play {}.", names.join(", ")))
    }

    /// Goes back to before the person's last disc.
    fn undo(&mut self) -> Next {
        let is_theirs: Vec<_> =
            self.game.turns().map(|(at, mv)| at.turn == self.person && mv != Move::Pass).collect();
        let Some(length) = is_theirs.iter().rposition(|&is| is) else {
            return Next::Reply("You have no move to take back.".to_owned());
        };
        while self.game.moves().len() > length {
            self.game.undo();
        }
        Next::GoOn
    }

    /// The best moves with their scores, or what an opponent without scores would play.
    fn hint(&mut self) -> String {
        let board = self.game.position().board;
        let Some(analysis) = self.session.analyze_until(board, &|| false, &mut |_| {}) else {
            return self.engine_move().map_or_else(|why| why, |mv| format!("Hint: {mv}"));
        };
        let moves = analysis.moves;
        let best = moves
            .iter()
            .take(HINTS)
            .map(|m| format!("{} ({})", m.mv, margin_text(m.margin, m.exact)));
        format!("Hint: {}", best.collect::<Vec<_>>().join(", "))
    }
}

/// The person's next line, or none at the end of the input.
fn prompt(question: &str) -> Result<Option<String>, Error> {
    let asked = write!(io::stdout(), "{question}").and_then(|()| io::stdout().flush());
    asked.map_err(|error| Error::writing("standard output", error))?;
    let mut line = Vec::new();
    let read = io::stdin().lock().take(MAX_ANSWER_BYTES).read_until(b'\n', &mut line);
    read.map_err(|error| Error::other(format!("cannot read standard input: {error}")))?;
    let answer = String::from_utf8_lossy(&line).replace(char::is_control, " ");
    // Only a terminal shows what was typed, and the line ending.
    if !io::stdin().is_terminal() || line.is_empty() {
        say!("{}", answer.trim())?;
    }
    Ok((!line.is_empty()).then_some(answer))
}

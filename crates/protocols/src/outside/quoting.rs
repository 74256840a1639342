//! Between a command line and its words.

/// Why text is not a command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandLineError {
    /// There are no words.
    #[error("the command line is empty")]
    Empty,
    /// A quote is never closed.
    #[error("the command line has a quote that is not closed")]
    OpenQuote,
}

#[derive(Clone, Copy)]
pub(super) enum Quoting {
    Shell,
    /// Only double quotes are special, since paths hold backslashes and apostrophes. Inside them,
    /// two stand for one.
    Windows,
}

impl Quoting {
    pub const NATIVE: Self = if cfg!(windows) { Self::Windows } else { Self::Shell };

    pub fn split(self, line: &str) -> Result<Vec<String>, CommandLineError> {
        if let Self::Shell = self {
            return shell_words::split(line).map_err(|_| CommandLineError::OpenQuote);
        }
        let (mut words, mut word, mut is_quoted) = (Vec::new(), None::<String>, false);
        let mut characters = line.chars().peekable();
        while let Some(character) = characters.next() {
            match character {
                ' ' | '\t' if !is_quoted => words.extend(word.take()),
                '"' if !(is_quoted && characters.next_if_eq(&'"').is_some()) => {
                    is_quoted = !is_quoted;
                    word.get_or_insert_default();
                }
                _ => word.get_or_insert_default().push(character),
            }
        }
        words.extend(word);
        if is_quoted { Err(CommandLineError::OpenQuote) } else { Ok(words) }
    }

    pub fn join<'a>(self, words: impl Iterator<Item = &'a String>) -> String {
        let quote = |word: &String| match word.is_empty() || word.contains([' ', '\t', '"']) {
            true => format!("\"{}\"", word.replace('"', "\"\"")),
            false => word.clone(),
        };
        match self {
            Self::Shell => shell_words::join(words),
            Self::Windows => words.map(quote).collect::<Vec<_>>().join(" "),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_keep_their_backslashes_and_apostrophes() {
        let line = r#""C:\Program Files\x.exe" \\host\O'Neil\ "" "say ""hi""" #1"#;
        let words = Quoting::Windows.split(line).unwrap();
        assert_eq!(words, [r"C:\Program Files\x.exe", r"\\host\O'Neil\", "", r#"say "hi""#, "#1"]);
        assert_eq!(Quoting::Windows.join(words.iter()), line);
        assert_eq!(Quoting::Windows.split(r#"x "y"#), Err(CommandLineError::OpenQuote));
    }
}

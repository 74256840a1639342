use std::path::{MAIN_SEPARATOR, Path};

/// A path as one word of a command that is safe to paste into a shell, and is not taken for a flag.
/// On Windows that shell is PowerShell.
pub fn shell_word(path: &Path) -> String {
    let is_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if is_flag { &Path::new(".").join(path) } else { path };
    let is_plain = |c: char| c.is_alphanumeric() || "._-+/=@,:".contains(c) || c == MAIN_SEPARATOR;
    match path.to_str().filter(|text| !text.contains(char::is_control)) {
        Some(text) if text.chars().all(is_plain) && !text.starts_with('=') => text.to_owned(),
        Some(text) if cfg!(windows) => format!("'{}'", text.replace('\'', "''")),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => format!("$'{}'", path.as_os_str().as_encoded_bytes().escape_ascii()),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn only_plain_words_go_unquoted() {
        for (path, word) in [
            ("runs/zoë-lambda=0.5", "runs/zoë-lambda=0.5"),
            ("a!x", "'a!x'"),
            ("~/{a,b}", "'~/{a,b}'"),
            ("it's $(x)", r"'it'\''s $(x)'"),
            ("--yes", "./--yes"),
            ("a\x1b[2J'\n", r"$'a\x1b[2J\'\n'"),
        ] {
            assert_eq!(shell_word(Path::new(path)), word);
        }
    }
}

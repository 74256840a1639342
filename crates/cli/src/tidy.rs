//! Tables as CSV, for spreadsheets and data frames.

use outflank_app::Error;
use serde::Serialize;
use serde_json::Value;

use crate::output::say;

/// A spreadsheet takes a cell that begins with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Prints a header, and then those keys of each JSON object. Each of `columns` is a list of keys,
/// parted by spaces.
pub fn print(columns: &[&str], rows: &[impl Serialize]) -> Result<(), Error> {
    let columns = Vec::from_iter(columns.iter().flat_map(|keys| keys.split_whitespace()));
    say!("{}", columns.join(","))?;
    for row in rows {
        let row = serde_json::to_value(row).map_err(Error::other)?;
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(columns.iter().map(|&key| cell(&row[key]))).map_err(Error::other)?;
        let line = writer.into_inner().map_err(Error::other)?;
        say!("{}", String::from_utf8_lossy(&line).trim_end_matches('\n'))?;
    }
    Ok(())
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.trim_start_matches(' ').starts_with(FORMULA_STARTS) => {
            format!("'{text}")
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

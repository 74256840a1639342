//! The charts as one file.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::{
    groups, overview,
    page::{CHART_MODULES, LIBRARY, STYLES},
    runs::Runs,
};

/// The charts of some runs as they were at one moment.
#[derive(Clone, Debug)]
pub struct Report {
    /// A whole HTML document, which loads nothing else.
    pub html: String,
    /// What is wrong with each file that could not be read. The document says so too.
    pub problems: Vec<String>,
}

impl Runs {
    /// Reads the runs, and makes a report of them.
    pub fn report(&self) -> Report {
        let runs = self.overviews();
        let [script, licence] = [0, 1].map(|index| LIBRARY[index].1);
        let html = format!(
            include_str!("../page/report.html.in"),
            version = env!("CARGO_PKG_VERSION"),
            now = overview::now(),
            styles = STYLES.iter().map(|(_, text)| *text).collect::<String>(),
            library = format_args!("/* uPlot\n{licence}*/\n{script}"),
            modules = inert(&import_map()),
            runs = inert(&runs),
            groups = inert(&groups::of(&runs)),
            main = with_mapped_imports(include_str!("../page/report.js")),
        );
        Report { html, problems: runs.into_iter().flat_map(|run| run.problems).collect() }
    }
}

/// JSON that cannot end the script element around it, whatever its strings hold.
fn inert(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("plain data is valid JSON").replace('<', "\\u003c")
}

/// Puts each module in a `data:` URL, which does a bundler's job without one.
fn import_map() -> Value {
    let imports = CHART_MODULES.iter().map(|(name, text)| {
        let escapes = [("%", "%25"), ("#", "%23"), ("\n", "%0A")];
        let escape = |text: String, (plain, escaped)| text.replace(plain, escaped);
        let text = escapes.into_iter().fold(with_mapped_imports(text), escape);
        (format!("outflank/{name}"), Value::from(format!("data:text/javascript,{text}")))
    });
    json!({ "imports": imports.collect::<Map<_, _>>() })
}

/// Nothing is relative to a `data:` URL.
fn with_mapped_imports(module: &str) -> String {
    module.replace("from \"./", "from \"outflank/")
}

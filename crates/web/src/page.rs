//! The page's files, which are built in.

/// Each file's name under `page/`, and its text.
type Files = [(&'static str, &'static str)];

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../page/", $name)))),*] };
}

/// The modules that draw the charts, in the live page and in a report.
pub(crate) const CHART_MODULES: &Files = files![
    "chart.js",
    "config-table.js",
    "dashboard.js",
    "dom.js",
    "figures.js",
    "format.js",
    "groups.js",
    "history.js",
    "legend.js",
    "memory.js",
    "names.js",
    "run-table.js",
    "zoom.js",
];

const OTHERS: &Files = files![
    "address.js",
    "analyst.js",
    "api.js",
    "board.css",
    "board.js",
    "controls.css",
    "copy.js",
    "duel.js",
    "errand.js",
    "game-browser.js",
    "game-lists.js",
    "game-tree.js",
    "graph.js",
    "icon.svg",
    "index.html",
    "library.js",
    "main.js",
    "match.js",
    "model-picker.js",
    "models.js",
    "play.js",
    "review-form.js",
    "review.js",
    "saved-game.js",
    "settings.js",
    "viewer.js",
];

pub(crate) const STYLES: &Files = files!["vendor/uplot/uPlot.min.css", "style.css"];
pub(crate) const LIBRARY: &Files = files!["vendor/uplot/uPlot.iife.min.js", "vendor/uplot/LICENSE"];

/// The media type and the text of the file at a URL's path.
pub(crate) fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let mut files = [CHART_MODULES, OTHERS, STYLES, LIBRARY].into_iter().flatten();
    let (name, text) = files.find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    Some((media_type, text))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn imports(module: &str) -> impl Iterator<Item = &str> {
        let statements = module.lines().filter(|line| !line.starts_with("/**"));
        statements.filter_map(|line| line.split_once("from \"./")?.1.strip_suffix("\";"))
    }

    #[test]
    fn every_import_is_built_in_and_a_report_needs_only_the_chart_modules() {
        for name in OTHERS.iter().flat_map(|(_, text)| imports(text)) {
            assert!(file(&format!("/{name}")).is_some(), "{name}");
        }
        let needed: Vec<_> = CHART_MODULES.iter().flat_map(|(_, text)| imports(text)).collect();
        assert!(needed.contains(&"chart.js"));
        for name in needed {
            assert!(CHART_MODULES.iter().any(|(own, _)| *own == name), "{name}");
        }
    }
}

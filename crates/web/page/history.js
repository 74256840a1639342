// What a run's config does not tell: what it began from, and the changes in mid-run.

import { fill, make } from "./dom.js";
import { count } from "./format.js";
import { swatch } from "./legend.js";

/**
 * A few words for the table of runs.
 * @param {RunHistory} history
 */
export function historyInBrief({ parent, sources, changes }) {
  const isRetuned = changes.some(({ key }) => !key.startsWith("budget."));
  const words = [
    parent && `from ${parent.model ?? "a model"}`,
    sources.length > 0 && "with imported games",
    isRetuned && "changed in mid-run",
  ];
  return words.filter(Boolean).join(", ");
}

/** @param {RunHistory} history */
function events({ known, parent, sources, outside_games, changes }) {
  const start = parent
    ? `Began from ${parent.model ?? "a model"}, which had learnt from ${count(parent.games)} games.`
    : !known && "Release 0.1.0 did not record whether it began from a model.";
  const imports = sources.map(({ name, games }) => `Imported ${count(games)} games of ${name}.`);
  const distilled =
    parent?.distillation &&
    `Distils that model for up to ${count(parent.distillation.games)} games.`;
  const outside = outside_games && "It did not learn from the rules alone.";
  const later = changes.map(
    (change) =>
      `At ${count(change.games)} games, ${change.key} went from ${change.old} to ${change.new}.`,
  );
  return [start, distilled, ...imports, outside, ...later].filter((it) => typeof it === "string");
}

/**
 * @param {HTMLElement} root
 * @param {import("./config-table.js").Chosen[]} runs
 */
export function showHistories(root, runs) {
  const told = runs
    .map(({ color, run }) => ({ color, name: run.name, events: events(run.history) }))
    .filter(({ events }) => events.length > 0);
  fill(root, told, () => [
    ...(told.length > 0 ? [make("h2", {}, "History")] : []),
    ...told.flatMap(({ color, name, events }) => [
      make("p", {}, swatch(color), make("b", {}, name)),
      make("ul", {}, ...events.map((event) => make("li", {}, event))),
    ]),
  ]);
}

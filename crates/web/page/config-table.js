// The settings in which runs differ, and on request all the others.

import { fill, make } from "./dom.js";
import { showHistories } from "./history.js";
import { swatch } from "./legend.js";

/** @typedef {{ color: number, label: string, run: Run }} Chosen */

/**
 * @param {Chosen[]} runs
 * @param {string[]} keys
 */
function table(runs, keys) {
  const names = runs.map(({ color, label, run }) =>
    make("th", { scope: "col", title: run.name }, swatch(color), label),
  );
  const head = make("tr", {}, make("th", { scope: "col" }, "Setting"), ...names);
  const rows = keys.map((key) => {
    const values = runs.map(({ run }) => make("td", {}, run.config[key] ?? "–"));
    return make("tr", {}, make("th", { scope: "row" }, key), ...values);
  });
  const whole = make(
    "table",
    { class: "config" },
    make("thead", {}, head),
    make("tbody", {}, ...rows),
  );
  return make("div", { class: "scroll" }, whole);
}

export class ConfigTable {
  #differences = make("div", { class: "differences" });
  #histories = make("div", { class: "histories" });
  #all = make("div");
  element = make(
    "div",
    { class: "card" },
    this.#differences,
    this.#histories,
    make("details", {}, make("summary", {}, "All settings"), this.#all),
  );

  /** @param {Chosen[]} runs */
  show(runs) {
    const keys = [...new Set(runs.flatMap(({ run }) => Object.keys(run.config)))].sort();
    const differing = keys.filter(
      (key) => new Set(runs.map(({ run }) => run.config[key])).size > 1,
    );
    const data = runs.map(({ color, run }) => [color, run.name, run.config]);
    showHistories(this.#histories, runs);
    fill(this.#all, data, () => [table(runs, keys)]);
    fill(this.#differences, data, () => {
      if (runs.length < 2) return [];
      const none = make("p", { class: "note" }, "These runs now have the same settings.");
      return [
        make("h2", {}, "Config differences"),
        differing.length ? table(runs, differing) : none,
      ];
    });
  }
}

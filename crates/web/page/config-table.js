// The settings in which runs differ, and on request all the others.

import { fill, make } from "./dom.js";
import { swatch } from "./legend.js";

/** @typedef {{ index: number, run: Run }} Chosen */

/**
 * @param {Chosen[]} runs
 * @param {string[]} keys
 */
function table(runs, keys) {
  const names = runs.map(({ index, run }) => make("th", { scope: "col" }, swatch(index), run.name));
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
  #all = make("div");
  element = make(
    "div",
    { class: "card" },
    this.#differences,
    make("details", {}, make("summary", {}, "All settings"), this.#all),
  );

  /** @param {Chosen[]} runs */
  show(runs) {
    const keys = [...new Set(runs.flatMap(({ run }) => Object.keys(run.config)))].sort();
    const differing = keys.filter(
      (key) => new Set(runs.map(({ run }) => run.config[key])).size > 1,
    );
    const data = runs.map(({ index, run }) => [index, run.name, run.config]);
    fill(this.#all, data, () => [table(runs, keys)]);
    fill(this.#differences, data, () => {
      if (runs.length < 2) return [];
      const none = make("p", { class: "note" }, "These runs have the same settings.");
      return [
        make("h2", {}, "Config differences"),
        differing.length ? table(runs, differing) : none,
      ];
    });
  }
}

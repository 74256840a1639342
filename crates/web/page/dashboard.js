// The runs, their charts and their configs: the first view of the live page, and all of a report.

import { Chart } from "./chart.js";
import { ConfigTable } from "./config-table.js";
import { fill, make, setOptions } from "./dom.js";
import { FIGURES } from "./figures.js";
import { memory } from "./memory.js";
import { shortNames } from "./names.js";
import { RunTable } from "./run-table.js";

/**
 * A run keeps its colour in every chart, and its curves differ by their dashes. The curves of a
 * run that is shown alone differ by colour.
 * @param {import("./figures.js").Figure} figure
 * @param {import("./config-table.js").Chosen[]} chosen
 * @returns {import("./chart.js").Line[]}
 */
function lines(figure, chosen) {
  const curves = chosen.flatMap((one) =>
    figure.curves(one.run).map((curve) => ({ ...curve, ...one })),
  );
  const names = [...new Set(curves.map((curve) => curve.name))].sort();
  curves.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  return curves.map(({ name, points, index, label, run }) => {
    const line = { label, title: run.name, color: index, dash: 0, points };
    if (name === undefined) return line;
    const kind = names.indexOf(name);
    return chosen.length === 1
      ? { ...line, label: name, color: kind }
      : { ...line, row: name, dash: kind };
  });
}

/** @type {{ hidden: string[], byGames: boolean, log: boolean, rated: string }} Runs go by their keys. */
const DEFAULTS = { hidden: [], byGames: false, log: false, rated: "" };

export class Dashboard {
  #memory = memory("charts", DEFAULTS);
  /** @type {Overviews} */
  #overviews = { runs: [], now: 0 };
  /** What the charts were last drawn from. */
  #drawn = "";
  #table;
  #problems = make("div", { role: "alert" });
  #charts = FIGURES.map((figure) => new Chart(figure));
  #configs = new ConfigTable();
  #byGames = make("input", { type: "radio", name: "axis" });
  #log = make("input", { type: "checkbox" });
  /** Whose Elo is drawn. Each run has a scale of its own, so they never share a chart. */
  #rated = make("select", { "aria-label": "The run whose Elo is shown" });
  #dark = matchMedia("(prefers-color-scheme: dark)");

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement[]} tools They go under the table of runs.
   */
  constructor(root, tools = []) {
    const redraw = () => {
      if (!root.hidden) this.show(this.#overviews);
    };
    const { state, keep } = this.#memory;
    this.#table = new RunTable((key, isShown) => {
      const others = state.hidden.filter((other) => other !== key);
      keep({ hidden: isShown ? others : [...others, key] });
      redraw();
    });
    const byTime = make("input", { type: "radio", name: "axis" });
    (state.byGames ? this.#byGames : byTime).checked = true;
    this.#log.checked = state.log;
    const axes = make(
      "div",
      { class: "segments", role: "radiogroup", "aria-label": "Horizontal axis" },
      make("label", {}, byTime, "By time"),
      make("label", {}, this.#byGames, "By games"),
    );
    const help = make(
      "p",
      { class: "note help" },
      "To zoom, drag over a chart, pinch it, or press + and −",
    );
    const log = make("label", {}, this.#log, "Log scale");
    const controls = make("div", { class: "controls" }, axes, log, help);
    for (const control of [controls, this.#rated]) {
      control.addEventListener("change", () => {
        keep({ byGames: this.#byGames.checked, log: this.#log.checked, rated: this.#rated.value });
        redraw();
      });
    }
    this.#charts[FIGURES.findIndex((figure) => figure.alone)].caption.append(this.#rated);
    this.#dark.addEventListener("change", redraw);
    const charts = make("div", { class: "charts" }, ...this.#charts.map((chart) => chart.element));
    root.append(this.#problems, this.#table.element, ...tools);
    root.append(controls, charts, this.#configs.element);
  }

  /** @param {Overviews} overviews */
  show(overviews) {
    const { runs } = overviews;
    this.#overviews = overviews;
    const { state } = this.#memory;
    this.#table.show(overviews, state.hidden);
    const problems = runs.flatMap((run) => run.problems);
    fill(this.#problems, problems, () =>
      problems.map((text) => make("p", { class: "problem" }, text)),
    );

    const labels = shortNames(runs.map((run) => run.name));
    const all = runs.map((run, index) => ({ index, label: labels[index], run }));
    const chosen = all.filter(({ run }) => !state.hidden.includes(run.key));
    /** @type {import("./chart.js").Axis} */
    const axis = { key: this.#byGames.checked ? "games" : "seconds", log: this.#log.checked };
    const rated = chosen
      .filter(({ run }) => run.key === state.rated)
      .concat(chosen)
      .slice(0, 1);
    setOptions(
      this.#rated,
      chosen.map(({ run, label }) => [run.key, label]),
      rated[0]?.run.key,
    );
    this.#rated.hidden = chosen.length < 2;
    const drawn = JSON.stringify([chosen, this.#rated.value, axis, this.#dark.matches]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#configs.show(chosen);
    for (const [index, figure] of FIGURES.entries()) {
      this.#charts[index].show(lines(figure, figure.alone ? rated : chosen), axis);
    }
  }
}

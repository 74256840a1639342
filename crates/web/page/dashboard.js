// The runs, their charts and their configs: the first view of the live page, and all of a report.

import { Chart } from "./chart.js";
import { ConfigTable } from "./config-table.js";
import { fill, make, setOptions } from "./dom.js";
import { FIGURES, meanCurves } from "./figures.js";
import { subjects } from "./groups.js";
import { memory } from "./memory.js";
import { shortNames } from "./names.js";
import { RunTable } from "./run-table.js";

/**
 * A run or a group keeps its colour in every chart, and its curves differ by their dashes. The
 * curves of one that is shown alone differ by colour.
 * @param {import("./figures.js").Figure} figure
 * @param {import("./groups.js").Subject[]} chosen
 * @returns {import("./chart.js").Line[]}
 */
function lines(figure, chosen) {
  const curves = chosen.flatMap(({ runs: [run], means, ...look }) =>
    (means ? meanCurves(figure, run, means) : figure.curves(run)).map((it) => ({ ...it, ...look })),
  );
  const names = [...new Set(curves.map((curve) => curve.name))].sort();
  curves.sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  return curves.map(({ name, ...rest }) => {
    const line = { ...rest, dash: 0 };
    if (name === undefined) return line;
    const kind = names.indexOf(name);
    return chosen.length === 1
      ? { ...line, label: name, color: kind }
      : { ...line, row: name, dash: kind };
  });
}

/** @type {{ hidden: string[], byGames: boolean, log: boolean, means: boolean, rated: string }} Runs go by their keys. */
const DEFAULTS = { hidden: [], byGames: false, log: false, means: true, rated: "" };

export class Dashboard {
  #memory = memory("charts", DEFAULTS);
  /** @type {Overviews} */
  #overviews = { runs: [], groups: [], now: 0 };
  /** What the charts were last drawn from. */
  #drawn = "";
  #table;
  #problems = make("div", { role: "alert" });
  #charts = FIGURES.map((figure) => new Chart(figure));
  #configs = new ConfigTable();
  #byGames = make("input", { type: "radio", name: "axis" });
  #log = make("input", { type: "checkbox" });
  #means = make("input", { type: "checkbox" });
  #meansLabel = make("label", {}, this.#means, "Mean and range of seeds");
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
      const all = this.#subjects().map(({ runs }) => runs.map((run) => run.key));
      const keys = all.find((own) => own.includes(key)) ?? [];
      const others = state.hidden.filter((other) => !keys.includes(other));
      keep({ hidden: isShown ? others : [...others, ...keys] });
      redraw();
    });
    const byTime = make("input", { type: "radio", name: "axis" });
    (state.byGames ? this.#byGames : byTime).checked = true;
    this.#log.checked = state.log;
    this.#means.checked = state.means;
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
    const controls = make("div", { class: "controls" }, axes, log, this.#meansLabel, help);
    for (const control of [controls, this.#rated]) {
      control.addEventListener("change", () => {
        const [byGames, log, means] = [this.#byGames, this.#log, this.#means].map(
          (it) => it.checked,
        );
        keep({ byGames, log, means, rated: this.#rated.value });
        redraw();
      });
    }
    this.#charts[FIGURES.findIndex((figure) => figure.alone)].caption.append(this.#rated);
    this.#dark.addEventListener("change", redraw);
    const charts = make("div", { class: "charts" }, ...this.#charts.map((chart) => chart.element));
    root.append(this.#problems, this.#table.element, ...tools);
    root.append(controls, charts, this.#configs.element);
  }

  #subjects() {
    const { runs, groups } = this.#overviews;
    return subjects(runs, this.#means.checked ? groups : []);
  }

  /** @param {Overviews} overviews */
  show(overviews) {
    const { runs } = overviews;
    this.#overviews = overviews;
    const { state } = this.#memory;
    this.#meansLabel.hidden = overviews.groups.length === 0;
    // A mean is never drawn with a hidden run in it.
    const every = this.#subjects();
    const shown = every.filter((one) => !one.runs.some((run) => state.hidden.includes(run.key)));
    const owners = runs.map((run) => every[every.findIndex((one) => one.runs.includes(run))]);
    const looks = owners.map((one) => ({ color: one.color, isShown: shown.includes(one) }));
    this.#table.show(overviews, looks);
    const problems = runs.flatMap((run) => run.problems);
    fill(this.#problems, problems, () =>
      problems.map((text) => make("p", { class: "problem" }, text)),
    );

    const labels = shortNames(runs.map((run) => run.name));
    const all = runs.map((run, index) => ({
      color: looks[index].color,
      label: labels[index],
      run,
    }));
    const chosen = all.filter((_, index) => looks[index].isShown);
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
    const drawn = JSON.stringify([
      chosen,
      this.#means.checked,
      this.#rated.value,
      axis,
      this.#dark.matches,
    ]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#configs.show(chosen);
    const alone = rated.map(({ run, ...look }) => ({ ...look, title: run.name, runs: [run] }));
    for (const [index, figure] of FIGURES.entries()) {
      this.#charts[index].show(lines(figure, figure.alone ? alone : shown), axis);
    }
  }
}

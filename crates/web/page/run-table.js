// How far each run has got, with a box to show or hide it.

import { fill, make, setText } from "./dom.js";
import { clock, count, speed } from "./format.js";
import { swatch } from "./legend.js";

const COLUMNS = ["State", "Games", "Time", "Games/s", "Best checkpoint", "Its Elo"];

/**
 * Only the trainer's lock tells whether it is running, and to try that could stop one from starting.
 * @param {Run} run
 * @param {boolean} live
 */
function state(run, live) {
  if (run.finished) return "Finished";
  if (run.written_at === null || run.games === 0) return "No games yet";
  if (!live) return "Unfinished";
  const idle = Math.max(0, Date.now() / 1000 - run.written_at);
  if (idle < 120) return `Updated ${count(idle)} s ago`;
  return `Updated ${idle < 7200 ? `${count(idle / 60)} min` : `${count(idle / 3600)} h`} ago`;
}

/**
 * @param {Run} run
 * @param {boolean} live
 */
function cells(run, live) {
  const pace = run.training.at(-1)?.games_per_s;
  const best = run.checkpoints[run.best];
  return [
    state(run, live),
    count(run.games),
    clock(run.seconds),
    typeof pace === "number" ? speed(pace) : "–",
    best ? String(best.number) : "–",
    typeof best?.elo === "number" ? count(best.elo) : "–",
  ];
}

export class RunTable {
  #body = make("tbody");
  #live;

  /**
   * @param {boolean} live
   * @param {() => void} onToggle
   */
  constructor(live, onToggle) {
    this.#live = live;
    const headings = ["Run", ...COLUMNS].map((name) => make("th", { scope: "col" }, name));
    const head = make("thead", {}, make("tr", {}, ...headings));
    this.element = make(
      "div",
      { class: "card" },
      make("table", { class: "runs" }, head, this.#body),
    );
    this.#body.addEventListener("change", onToggle);
  }

  /** @param {Run[]} runs */
  show(runs) {
    const names = runs.map((run) => run.name);
    fill(this.#body, names, () =>
      names.map((name, index) => {
        const box = make("input", { type: "checkbox", checked: "" });
        const label = make(
          "label",
          {},
          box,
          swatch(index),
          make("span", { class: "name", title: name }, name),
        );
        const values = COLUMNS.map((column) => make("td", { "data-column": column }));
        return make("tr", {}, make("th", { scope: "row" }, label), ...values);
      }),
    );
    for (const [index, run] of runs.entries()) {
      const row = this.#body.rows[index];
      for (const [column, text] of cells(run, this.#live).entries()) {
        setText(row.cells[column + 1], text);
      }
    }
  }

  /** @param {number} index */
  isChosen(index) {
    return this.#body.rows[index].querySelector("input")?.checked ?? false;
  }
}

// How far each run has got, from the nearest to perfect play down, with a box to show or hide it.

import { fill, make, setText } from "./dom.js";
import { clock, count, eloDifference, fixed, percent, speed } from "./format.js";
import { historyInBrief } from "./history.js";
import { swatch } from "./legend.js";
import { shortNames } from "./names.js";

const COLUMNS = [
  "State",
  "Games",
  "Time",
  "Games/s",
  "Best checkpoint",
  "Disc loss",
  "Best moves",
  "Value error",
  "Last doubling",
  "Trend",
];
const TRENDS = {
  still_gaining: "Still gaining",
  levelled_off: "Levelled off",
  too_few_games: "Too few games to tell",
};
const ORDER = "Ordered by the disc loss of each run's best checkpoint: the lowest is first.";
const UNMEASURED = "A run without figures is not ranked. “outflank rate RUN” measures it.";
/** A trainer that has written nothing for this many seconds may be paused. */
const SILENCE = 120;

/** @param {number} seconds */
function roughly(seconds) {
  if (seconds < 120) return `${count(seconds)} s`;
  return seconds < 7200 ? `${count(seconds / 60)} min` : `${count(seconds / 3600)} h`;
}

/**
 * @param {Run} run
 * @param {number} now By the server's clock.
 */
function state({ finished, running, written_at }, now) {
  if (finished) return "Finished";
  if (running === false) return "Stopped";
  const idle = Math.max(0, now - (written_at ?? now));
  if (running) return idle < SILENCE ? "Running" : `Running, silent for ${roughly(idle)}`;
  return written_at === null ? "No games yet" : `Updated ${roughly(idle)} ago`;
}

/**
 * A figure of a run's best checkpoint, with its interval.
 * @param {Run} run
 * @param {SuiteFigure} key
 * @param {import("./format.js").Format} format
 */
function figure(run, key, format) {
  const best = run.checkpoints[run.best] ?? {};
  const [value, low = 0, high = 0] = [best[key], best[`${key}_low`], best[`${key}_high`]];
  return value === undefined ? "–" : `${format(value)} ± ${format((high - low) / 2)}`;
}

/**
 * Runs are ranked by this, the lowest first.
 * @param {Run} run
 */
const rank = (run) => run.checkpoints[run.best]?.disc_loss ?? Number.MAX_VALUE;

/**
 * Whether two runs' disc losses differ by less than the 95% interval of that difference.
 * @param {Run[]} pair
 */
function areClose(...pair) {
  const [first, second] = pair.map((run) => run.checkpoints[run.best] ?? {});
  const radii = [first, second].map(
    (at) => ((at.disc_loss_high ?? 0) - (at.disc_loss_low ?? 0)) / 2,
  );
  return Math.abs(Number(first.disc_loss) - Number(second.disc_loss)) <= Math.hypot(...radii);
}

/**
 * @param {Run} run
 * @param {number} now
 */
function cells(run, now) {
  const isStopped = run.running === false && !run.finished;
  const pace = isStopped ? null : run.training.at(-1)?.games_per_s;
  const best = run.checkpoints[run.best];
  const gain = run.checkpoints.findLast((at) => at.doubling)?.doubling;
  return [
    state(run, now),
    count(run.games),
    clock(run.seconds),
    typeof pace === "number" ? speed(pace) : "–",
    best ? String(best.number) : "–",
    figure(run, "disc_loss", fixed(2)),
    figure(run, "best_move_rate", percent),
    figure(run, "value_error", fixed(2)),
    gain ? eloDifference(gain) : "–",
    TRENDS[run.trend],
  ];
}

export class RunTable {
  #body = make("tbody");
  /** @type {HTMLTableRowElement[]} By the runs' numbers. */
  #rows = [];
  #note = make("p", { class: "note" });

  #onToggle;

  /** @param {(key: string, isShown: boolean) => void} onToggle */
  constructor(onToggle) {
    this.#onToggle = onToggle;
    const headings = ["Run", ...COLUMNS].map((name) => make("th", { scope: "col" }, name));
    const head = make("thead", {}, make("tr", {}, ...headings));
    this.element = make(
      "div",
      { class: "card" },
      make("table", { class: "runs" }, head, this.#body),
      this.#note,
    );
  }

  /**
   * @param {Overviews} overviews
   * @param {{ color: number, isShown: boolean }[]} looks How the charts draw each run.
   */
  show({ runs, now }, looks) {
    const names = runs.map(({ name, key }, index) => ({ name, key, color: looks[index].color }));
    fill(this.#body, names, () => {
      this.#rows = names.map(({ name, key, color }) => {
        const box = make("input", { type: "checkbox" });
        box.addEventListener("change", () => this.#onToggle(key, box.checked));
        const label = make("label", {}, box, swatch(color), make("span", { class: "words" }, name));
        const values = COLUMNS.map((column) => make("td", { "data-column": column }));
        return make(
          "tr",
          {},
          make("th", { scope: "row" }, label, make("p", { class: "note" })),
          ...values,
        );
      });
      return this.#rows;
    });
    const order = [...runs.keys()].sort((a, b) => rank(runs[a]) - rank(runs[b]));
    const labels = shortNames(runs.map((run) => run.name));
    for (const [place, index] of order.entries()) {
      const [run, row, above] = [runs[index], this.#rows[index], order[place - 1]];
      for (const box of row.querySelectorAll("input")) box.checked = looks[index].isShown;
      const isTied = place > 0 && areClose(run, runs[above]);
      const notes = [
        historyInBrief(run.history),
        isTied && `too close to ${labels[above]} to rank`,
      ];
      setText(row.cells[0].children[1], notes.filter(Boolean).join("; "));
      for (const [column, text] of cells(run, now).entries()) {
        setText(row.cells[column + 1], text);
      }
    }
    // A row that is moved loses the focus.
    if (order.some((index, place) => this.#body.rows[place] !== this.#rows[index])) {
      this.#body.append(...order.map((index) => this.#rows[index]));
    }
    const isUnmeasured = (/** @type {Run} */ run) => run.best > 0 && rank(run) === Number.MAX_VALUE;
    const notes = [runs.length > 1 && ORDER, runs.some(isUnmeasured) && UNMEASURED];
    setText(this.#note, notes.filter(Boolean).join(" "));
  }
}

// What each chart shows.

import { bounded, count, eloDifference, fixed, percent, speed } from "./format.js";

/** @typedef {Moment & { value: number, checkpoint?: number, low?: number, high?: number, text?: string }} Point */

/**
 * @typedef {object} Figure
 * @property {string} id
 * @property {string} title
 * @property {string} note
 * @property {(value: number) => string} format
 * @property {(run: Run) => { name?: string, points: Point[] }[]} curves
 * @property {boolean} [rated] It has a dot for each checkpoint, and a larger chart.
 * @property {boolean} [alone] Its scale is a run's own, so it shows one at a time.
 * @property {[number, number | null]} [range] Its least and greatest value, if they are fixed.
 */

/**
 * @template {Moment & { number?: number }} Source
 * @param {Source[]} sources
 * @param {(source: Source) => number | null | undefined} read
 * @param {(source: Source) => Partial<Point>} [interval]
 * @returns {Point[]}
 */
function points(sources, read, interval) {
  return sources.flatMap((source) => {
    const [value, { games, seconds, number: checkpoint }] = [read(source), source];
    return typeof value === "number"
      ? [{ games, seconds, value, checkpoint, ...interval?.(source) }]
      : [];
  });
}

/** @type {(key: keyof TrainingPoint) => Figure["curves"]} */
const training = (key) => (run) => [{ points: points(run.training, (point) => point[key]) }];

/** A start that is this much Elo below the next checkpoint would flatten the rest of a chart. */
const FAR_BELOW = 400;

/** @param {Run} run */
function charted({ checkpoints }) {
  return checkpoints.slice((checkpoints[1]?.gain ?? 0) > FAR_BELOW ? 1 : 0);
}

/** @type {(key: SuiteFigure) => Figure["curves"]} */
const accuracy = (key) => (run) => {
  /** @param {Checkpoint} at */
  const interval = (at) => ({ low: at[`${key}_low`], high: at[`${key}_high`] });
  return [{ points: points(charted(run), (at) => at[key], interval) }];
};

/** @type {(key: "over_latest" | "doubling") => Figure["curves"]} */
const lead = (key) => (run) => {
  /** @param {Checkpoint} at */
  const interval = ({ [key]: lead }) => {
    if (typeof lead?.elo !== "number") return {};
    return bounded(lead) ?? { low: lead.elo, high: lead.elo, text: eloDifference(lead) };
  };
  return [{ points: points(charted(run), (at) => at[key]?.elo, interval) }];
};

/** @type {Figure["curves"]} */
function baselines(run) {
  const names = new Set(run.checkpoints.flatMap((at) => Object.keys(at.baselines)));
  const curve = (/** @type {string} */ name) => points(run.checkpoints, (at) => at.baselines[name]);
  return [...names].sort().map((name) => ({ name, points: curve(name) }));
}

/**
 * A group's mean curves, over the games for which the chart would show its first run.
 * @param {Figure} figure
 * @param {Run} first
 * @param {Group["curves"]} means
 * @returns {ReturnType<Figure["curves"]>}
 */
export function meanCurves({ id, curves, format }, first, means) {
  return curves(first).map(({ name, points }) => {
    const all = means[name === undefined ? id : `${id}/${name}`] ?? [];
    const shown = all.filter(({ games }) => games > 0 || points[0]?.games === 0);
    const text = (/** @type {(typeof all)[0]} */ { value, low, high }) =>
      format(value) +
      (name === undefined && low < high ? ` (${format(low)} to ${format(high)})` : "");
    return { name, points: shown.map((point) => ({ ...point, text: text(point) })) };
  });
}

/** @type {Figure[]} */
export const FIGURES = [
  {
    id: "disc_loss",
    title: "Disc loss",
    note: "A move, against perfect play",
    format: fixed(2),
    curves: accuracy("disc_loss"),
    rated: true,
  },
  {
    id: "best_move_rate",
    title: "Best moves",
    note: "In the solved suite",
    format: percent,
    curves: accuracy("best_move_rate"),
    rated: true,
  },
  {
    id: "value_error",
    title: "Value error",
    note: "Discs from the exact score",
    format: fixed(2),
    curves: accuracy("value_error"),
    rated: true,
  },
  {
    id: "elo",
    title: "Elo",
    note: "Against its latest checkpoint",
    format: count,
    curves: lead("over_latest"),
    rated: true,
    alone: true,
  },
  {
    id: "doubling",
    title: "Gain",
    note: "Elo from the last doubling of games",
    format: count,
    curves: lead("doubling"),
    rated: true,
  },
  {
    id: "baselines",
    title: "Baselines",
    note: "Score against fixed opponents",
    format: percent,
    curves: baselines,
    rated: true,
    range: [0, 1],
  },
  {
    id: "margin_error",
    title: "Margin error",
    note: "RMS, in discs",
    format: fixed(2),
    curves: training("margin_error"),
  },
  {
    id: "policy_loss",
    title: "Policy loss",
    note: "Cross-entropy",
    format: fixed(3),
    curves: training("policy_loss"),
  },
  {
    id: "wdl_loss",
    title: "Win, draw, loss",
    note: "Cross-entropy",
    format: fixed(3),
    curves: training("wdl_loss"),
  },
  {
    id: "variety",
    title: "Game variety",
    note: "Distinct positions",
    format: percent,
    curves: training("variety"),
    range: [0, 1],
  },
  {
    id: "games_per_s",
    title: "Speed",
    note: "Games a second",
    format: speed,
    curves: training("games_per_s"),
    range: [0, null],
  },
  {
    id: "simulations_per_s",
    title: "Search",
    note: "Simulations a second",
    format: count,
    curves: training("simulations_per_s"),
    range: [0, null],
  },
  {
    id: "rate_share",
    title: "Learning rate",
    note: "Of its setting",
    format: percent,
    curves: training("rate_share"),
    range: [0, 1],
  },
  {
    id: "window_games",
    title: "Replay window",
    note: "In games",
    format: count,
    curves: training("window_games"),
    range: [0, null],
  },
];

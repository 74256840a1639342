// What each chart shows.

import { count, fixed, percent, speed } from "./format.js";

/** @typedef {Moment & { value: number, low?: number, high?: number }} Point */

/**
 * @typedef {object} Figure
 * @property {string} id
 * @property {string} title
 * @property {string} note
 * @property {(value: number) => string} format
 * @property {(run: Run) => { name?: string, points: Point[] }[]} curves
 * @property {boolean} [rated] It has a dot for each checkpoint, and a larger chart.
 * @property {[number, number | null]} [range] Its least and greatest value, if they are fixed.
 */

/**
 * @template {Moment} Source
 * @param {Source[]} sources
 * @param {(source: Source) => number | null | undefined} read
 * @param {(source: Source) => { low?: number, high?: number }} [interval]
 * @returns {Point[]}
 */
function points(sources, read, interval) {
  return sources.flatMap((source) => {
    const [value, { games, seconds }] = [read(source), source];
    return typeof value === "number" ? [{ games, seconds, value, ...interval?.(source) }] : [];
  });
}

/** @type {(key: keyof TrainingPoint) => Figure["curves"]} */
const training = (key) => (run) => [{ points: points(run.training, (point) => point[key]) }];

/** @type {(key: "elo" | "gain") => Figure["curves"]} */
const rating = (key) => (run) => {
  /** @param {Checkpoint} at */
  const interval = (at) => ({
    low: at[`${key}_low`] ?? undefined,
    high: at[`${key}_high`] ?? undefined,
  });
  return [{ points: points(run.checkpoints, (at) => at[key], interval) }];
};

/** @type {Figure["curves"]} */
function baselines(run) {
  const names = new Set(run.checkpoints.flatMap((at) => Object.keys(at.baselines)));
  const curve = (/** @type {string} */ name) => points(run.checkpoints, (at) => at.baselines[name]);
  return [...names].sort().map((name) => ({ name, points: curve(name) }));
}

/** @type {Figure[]} */
export const FIGURES = [
  {
    id: "elo",
    title: "Elo",
    note: "Over checkpoint 0, with the 95% interval",
    format: count,
    curves: rating("elo"),
    rated: true,
  },
  {
    id: "gain",
    title: "Gain",
    note: "Elo over the checkpoint before",
    format: count,
    curves: rating("gain"),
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

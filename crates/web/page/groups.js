// Runs that differ only in their seeds share one line: their mean, in a band from the lowest to the
// highest.

import { shortNames } from "./names.js";

/**
 * What one colour stands for: a run, or a group with its mean curves.
 * @typedef {object} Subject
 * @property {number} color
 * @property {string} label
 * @property {string} title The whole name.
 * @property {Run[]} runs
 * @property {Group["curves"]} [means]
 */

/**
 * In the order of their first runs.
 * @param {Run[]} runs
 * @param {Group[]} groups
 * @returns {Subject[]}
 */
export function subjects(runs, groups) {
  const labels = shortNames(runs.map((run) => run.name));
  const found = runs.flatMap((run, number) => {
    const group = groups.find((one) => one.runs.includes(number));
    if (!group) return [{ label: labels[number], title: run.name, runs: [run] }];
    const { name, runs: numbers, curves } = group;
    if (numbers[0] !== number) return [];
    const own = numbers.map((member) => runs[member]);
    const label = name ? `${name} (${own.length} runs)` : `Mean of ${own.length} runs`;
    const title = [name, ...own.map((member) => member.name)].filter(Boolean).join("\n");
    return [{ label, title, runs: own, means: curves }];
  });
  return found.map((subject, color) => ({ ...subject, color }));
}

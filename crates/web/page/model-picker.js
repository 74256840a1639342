// A menu of runs, and one of the chosen run's checkpoints. The built-in model comes after the runs.

import { setOptions } from "./dom.js";
import { compact } from "./format.js";
import { findRun, runChoice } from "./models.js";
import { runOptions } from "./names.js";

export class ModelPicker {
  /** @type {ModelChoice | undefined} It outlasts its run, which may come back. */
  choice;
  /** @type {LiveOverviews | undefined} */
  #overviews;
  #run;
  #checkpoint;

  /**
   * @param {HTMLSelectElement} runMenu
   * @param {HTMLSelectElement} checkpointMenu
   * @param {() => void} [onChange]
   */
  constructor(runMenu, checkpointMenu, onChange) {
    this.#run = runMenu;
    this.#checkpoint = checkpointMenu;
    for (const menu of [runMenu, checkpointMenu]) {
      menu.addEventListener("change", () => {
        if (!this.#overviews) return;
        const run = this.#overviews.runs.find(({ key }) => key === runMenu.value);
        const isPicked = menu === checkpointMenu && menu.value !== "";
        const checkpoint = isPicked ? Number(menu.value) : undefined;
        this.choice = run ? { ...runChoice(run), checkpoint } : { run: this.#overviews.builtin };
        this.show(this.#overviews);
        onChange?.();
      });
    }
  }

  /**
   * Shows the choice and returns it. Until one is made, it is a run's best checkpoint.
   * @param {LiveOverviews} overviews
   * @param {number} usual The place of that run.
   * @returns {ModelChoice}
   */
  show(overviews, usual = 0) {
    this.#overviews = overviews;
    const { runs, builtin } = overviews;
    const choice = this.choice ?? (runs[usual] ? runChoice(runs[usual]) : { run: builtin });
    const run = findRun(runs, choice);
    const key = run?.key ?? (choice.run === builtin ? "builtin" : "");
    const options = [...runOptions(runs), /** @type {[string, string]} */ (["builtin", builtin])];
    if (!key) options.push(["", `${choice.run} (gone)`]);
    setOptions(this.#run, options, key);
    (this.#checkpoint.closest("label") ?? this.#checkpoint).toggleAttribute("hidden", !run);
    // A menu that changes while it is open closes.
    if (run && document.activeElement !== this.#checkpoint) this.#showCheckpoints(run, choice);
    return choice;
  }

  /**
   * @param {Run} run
   * @param {ModelChoice} choice
   */
  #showCheckpoints({ checkpoints, best }, { checkpoint }) {
    const offered = checkpoints.filter(({ kept, number }) => kept || number === checkpoint);
    /** @type {[number | string, string][]} */
    const options = offered.reverse().map(({ number, disc_loss: loss, games }) => {
      const about = loss === undefined ? `${compact(games)} games` : `disc loss ${loss.toFixed(2)}`;
      return [number, `${number} · ${about}`];
    });
    setOptions(this.#checkpoint, [["", `The best (${best})`], ...options], checkpoint ?? "");
  }
}

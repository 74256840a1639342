// The menus of runs and of their checkpoints. The built-in model comes after the runs.

import { find, setOptions } from "./dom.js";
import { compact } from "./format.js";
import { runOptions } from "./names.js";

export class ModelPicker {
  #run = find("play-run", HTMLSelectElement);
  #checkpoint = find("play-checkpoint", HTMLSelectElement);
  /** @type {Run[]} */
  #runs = [];
  #builtin = "";
  #wasPicked = false;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#run.addEventListener("change", () => {
      this.choice = { ...this.choice, checkpoint: undefined, isPicked: false };
      onChange();
    });
    this.#checkpoint.addEventListener("change", () => {
      this.#wasPicked = true;
      onChange();
    });
  }

  /** @returns {Model | undefined} */
  get model() {
    const [run, checkpoint] = [this.#run.value, this.#checkpoint.value];
    if (run === "builtin") return { run, checkpoint: 0 };
    return checkpoint === "" ? undefined : { run: Number(run), checkpoint: Number(checkpoint) };
  }

  /** @returns {ModelChoice} */
  get choice() {
    if (this.#run.value === "builtin") {
      return { run: this.#builtin, checkpoint: undefined, isPicked: false };
    }
    const run = this.#runs[Number(this.#run.value)]?.name ?? "";
    return { run, checkpoint: this.model?.checkpoint, isPicked: this.#wasPicked };
  }

  /** In place of a checkpoint that is not given, or no longer kept, it takes the best. */
  set choice({ run, checkpoint, isPicked }) {
    const index = this.#runs.findIndex(({ name }) => name === run);
    if (index >= 0) this.#run.value = String(index);
    else if (run === this.#builtin) this.#run.value = "builtin";
    this.#checkpoint.value = "";
    this.show(this.#runs, this.#builtin);
    const isKept = checkpoint !== undefined && this.#runs[index]?.checkpoints[checkpoint]?.kept;
    if (isKept) this.#checkpoint.value = String(checkpoint);
    this.#wasPicked = Boolean(isKept) && isPicked;
  }

  /**
   * The choice stays as the run goes on, so that a game is against one opponent.
   * @param {Run[]} runs
   * @param {string} builtin
   */
  show(runs, builtin) {
    [this.#runs, this.#builtin] = [runs, builtin];
    setOptions(this.#run, [...runOptions(runs), ["builtin", builtin]]);
    const run = runs[Number(this.#run.value)];
    this.#checkpoint.closest("label")?.toggleAttribute("hidden", !run);
    // A menu that changes while it is open closes.
    const chosen = this.#checkpoint.value === "" ? undefined : Number(this.#checkpoint.value);
    if (!run || (chosen !== undefined && document.activeElement === this.#checkpoint)) return;
    const offered = run.checkpoints.filter(({ kept, number }) => kept || number === chosen);
    setOptions(
      this.#checkpoint,
      offered.reverse().map(({ number, disc_loss, games }) => {
        const about =
          disc_loss === undefined
            ? `${compact(games)} games`
            : `loses ${disc_loss.toFixed(2)} a move`;
        return [number, `${number}${number === run.best ? " · best" : ""} · ${about}`];
      }),
    );
    const isOffered = offered.some(({ number }) => number === chosen);
    this.#checkpoint.value = String(isOffered ? chosen : run.best);
  }
}

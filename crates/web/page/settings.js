// The form for the next game. A game keeps the settings that it began with.

import { find, setOptions, setText } from "./dom.js";
import { memory } from "./memory.js";
import { ModelPicker } from "./model-picker.js";
import { resolve } from "./models.js";

/** @type {[number, string][]} From 1 to 10, by halves. */
const LEVELS = Array.from({ length: 19 }, (_, step) => [1 + step / 2, String(1 + step / 2)]);
LEVELS[0][1] += " · beginner";
LEVELS[18][1] += " · full strength";

/** @type {{ model?: ModelChoice, level: number, person: Person, hints: boolean }} */
const DEFAULTS = { level: 3, person: "black", hints: false };

export class SettingsForm {
  #memory = memory("next-game", DEFAULTS, true);
  #picker;

  /** @param {() => void} onChange */
  constructor(onChange) {
    const [run, checkpoint, level, side] = ["run", "checkpoint", "level", "side"].map((name) =>
      find(`play-${name}`, HTMLSelectElement),
    );
    const keep = () => {
      const person = /** @type {Person} */ (side.value);
      this.#memory.keep({ model: this.#picker.choice, level: Number(level.value), person });
      onChange();
    };
    const { state } = this.#memory;
    this.#picker = new ModelPicker(run, checkpoint, keep);
    this.#picker.choice = state.model;
    setOptions(level, LEVELS, state.level);
    side.value = state.person;
    for (const menu of [level, side]) menu.addEventListener("change", keep);
  }

  get hints() {
    return this.#memory.state.hints;
  }

  set hints(hints) {
    this.#memory.keep({ hints });
  }

  /** @param {ModelChoice} model */
  choose(model) {
    this.#picker.choice = model;
    this.#memory.keep({ model });
  }

  /**
   * Brings the menus up to date, and returns the settings of a game that would begin now.
   * @param {LiveOverviews} overviews
   * @returns {Settings}
   */
  show(overviews) {
    const { choice, notice } = resolve(this.#picker.show(overviews), overviews);
    const { level, person } = this.#memory.state;
    setText(find("play-form-notice", HTMLElement), notice);
    return { ...choice, level, person };
  }
}

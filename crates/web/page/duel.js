// A quick match between two checkpoints. Those of two runs have ratings that share no scale.

import { fetchDuel } from "./api.js";
import { make, setEnabled, setText } from "./dom.js";
import { count, eloDifference } from "./format.js";
import { ModelPicker } from "./model-picker.js";
import { resolve } from "./models.js";

/**
 * From the side of the one that scored more.
 * @param {DuelResult} result
 * @param {string[]} names
 * @returns {string}
 */
function describe(result, [first, second]) {
  const { simulations, wins, draws, losses, elo, elo_low, elo_high } = result;
  if (losses > wins) {
    const minus = (/** @type {number | null} */ value) => value && -value;
    const lead = { elo: minus(elo), elo_low: minus(elo_high), elo_high: minus(elo_low) };
    return describe({ ...result, ...lead, wins: losses, losses: wins }, [second, first]);
  }
  const verdict =
    (elo_low ?? 0) > 0
      ? `${first} is stronger than ${second}`
      : `${first} and ${second} are too close to call`;
  const score =
    draws + losses === 0
      ? `won all ${count(wins)} games`
      : `won ${count(wins)}, drew ${count(draws)} and lost ${count(losses)}`;
  return `${verdict}. ${first} ${score}, at ${simulations} simulations a move: ${eloDifference(result)}.`;
}

/** @param {string} place */
function side(place) {
  const menu = (/** @type {string} */ name) => make("select", { "aria-label": `${place} ${name}` });
  const [run, checkpoint] = [menu("run"), menu("checkpoint")];
  return { menus: [run, checkpoint], picker: new ModelPicker(run, checkpoint) };
}

export class Duel {
  #sides = [side("First"), side("Second")];
  #button = make("button", { type: "submit" }, "Play a match");
  #result = make("p", { role: "status" });
  /** @type {LiveOverviews | undefined} */
  #overviews;
  #isPlaying = false;
  /** Another match has other openings. */
  #seed = 0;
  element = make(
    "form",
    { class: "card duel" },
    ...this.#sides[0].menus,
    "against",
    ...this.#sides[1].menus,
    this.#button,
    this.#result,
  );

  constructor() {
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#overviews && !this.#isPlaying) this.#play(this.#overviews);
    });
  }

  /** @param {LiveOverviews} overviews */
  show(overviews) {
    this.#overviews = overviews;
    return this.#sides.map(({ picker }, place) => picker.show(overviews, place));
  }

  /** @param {LiveOverviews} overviews */
  async #play(overviews) {
    const sides = this.show(overviews).map((choice) => resolve(choice, overviews));
    const [names, models] = [sides.map(({ name }) => name), sides.map(({ model }) => model)];
    if (names[0] === names[1]) {
      setText(this.#result, "Choose two different runs, or two checkpoints of one.");
      return;
    }
    this.#setPlaying(true, `${names.join(" and ")} are playing…`);
    const outcome = await fetchDuel(models, ++this.#seed).then(
      (result) => describe(result, names),
      (error) => `No match: ${error}.`,
    );
    this.#setPlaying(false, [...sides.map(({ notice }) => notice), outcome].join(" ").trim());
  }

  /**
   * @param {boolean} isPlaying
   * @param {string} text
   */
  #setPlaying(isPlaying, text) {
    this.#isPlaying = isPlaying;
    setEnabled(this.#button, !isPlaying);
    setText(this.#result, text);
  }
}

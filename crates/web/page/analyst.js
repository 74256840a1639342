// Has the positions of a game analysed, one request at a time, and remembers the answers.

import { fetchAnalysis } from "./api.js";
import { movesBefore } from "./match.js";

/** Answers beyond this many are forgotten. */
const REMEMBERED = 4000;

export class Analyst {
  problem = "";
  /** @type {Map<string, Analysis>} By the moves before the position. */
  #known = new Map();
  #model = "";
  #busy = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * What is known of each position. It asks for one more, starting with that at `index`.
   * @param {Model | undefined} model
   * @param {Game} game
   * @param {number} index
   */
  analyses(model, game, index) {
    const name = JSON.stringify(model ?? null);
    if (name !== this.#model || this.#known.size > REMEMBERED) {
      this.#model = name;
      this.#known = new Map();
      this.problem = "";
    }
    const analyses = game.positions.map((_, at) => this.#known.get(movesBefore(game, at)));
    const wanted = [index, ...analyses.keys()].find(
      (at) => !analyses[at] && game.positions[at].turn,
    );
    if (model && wanted !== undefined && !this.#busy && !this.problem) {
      this.#ask(model, movesBefore(game, wanted));
    }
    return analyses;
  }

  /**
   * @param {Model} model
   * @param {string} moves
   */
  async #ask(model, moves) {
    const known = this.#known;
    this.#busy = true;
    try {
      known.set(moves, await fetchAnalysis(model, moves));
    } catch (error) {
      if (known === this.#known) this.problem = `${error}`;
    }
    this.#busy = false;
    this.#onChange();
  }
}

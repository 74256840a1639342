// Has the positions of a game analysed, one request at a time, and remembers the answers.

import { fetchAnalysis } from "./api.js";
import { movesBefore } from "./game-tree.js";

/** Answers beyond this many are forgotten. */
const REMEMBERED = 4000;

export class Analyst {
  /** Why the last request failed, until one succeeds. */
  problem = "";
  /** @type {Map<string, Analysis>} By the moves before the position. */
  #known = new Map();
  /** The model and the starting board that the answers are for. */
  #subject = "";
  #busy = false;
  #hasGivenUp = false;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * What is known of each position. It asks for one more, starting with that at `index`.
   * @param {Model} model
   * @param {string | null} board
   * @param {Game} game
   * @param {number} index
   */
  analyses(model, board, game, index) {
    const subject = JSON.stringify([model, board]);
    if (subject !== this.#subject || this.#known.size > REMEMBERED) {
      this.#subject = subject;
      this.#known = new Map();
      this.retry();
    }
    const before = (/** @type {number} */ at) => movesBefore(game.transcript, at);
    const analyses = game.positions.map((_, at) => this.#known.get(before(at)));
    const wanted = [index, ...analyses.keys()].find(
      (at) => !analyses[at] && game.positions[at].turn,
    );
    if (wanted === undefined) this.problem = "";
    else if (!this.#busy && !this.#hasGivenUp) this.#ask(model, { board, moves: before(wanted) });
    return analyses;
  }

  /** After a failure it asks for nothing more until this is called. */
  retry() {
    this.#hasGivenUp = false;
  }

  /**
   * @param {Model} model
   * @param {Place} place
   */
  async #ask(model, place) {
    const known = this.#known;
    this.#busy = true;
    try {
      known.set(place.moves, await fetchAnalysis(model, place));
      this.problem = "";
    } catch (error) {
      this.#hasGivenUp = known === this.#known;
      if (this.#hasGivenUp) this.problem = `${error}`;
    }
    this.#busy = false;
    this.#onChange();
  }
}

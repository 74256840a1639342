// A game between a person and a checkpoint: whose turn it is, and asking the server for the rest.

import { fetchGame, fetchMove } from "./api.js";

/** A reply that came at once would hide the person's own flips. */
const PAUSE_MS = 450;

/**
 * The moves before a position.
 * @param {Game} game
 * @param {number} index
 */
export const movesBefore = (game, index) => game.transcript.slice(0, 2 * index);

export class Match {
  /** @type {Game | undefined} */
  game;
  /** The position that is shown. */
  index = 0;
  /** Whether an answer is awaited. */
  busy = false;
  problem = "";
  /** Counts the changes, so that an answer about a game that has been left is dropped. */
  #changes = 0;
  #seed = 0;
  #setup;
  #onChange;

  /**
   * @param {() => { model: Model | undefined, level: number, person: string }} setup
   * @param {() => void} onChange
   */
  constructor(setup, onChange) {
    this.#setup = setup;
    this.#onChange = onChange;
  }

  /** @param {Position} position */
  isPersons({ turn }) {
    return turn !== null && [turn, "both"].includes(this.#setup().person);
  }

  /** Whether the person may move in the position that is shown. */
  get playable() {
    return !this.busy && this.game !== undefined && this.isPersons(this.game.positions[this.index]);
  }

  /** The last position in which the person moved, or -1. */
  get undoIndex() {
    return this.game?.positions.slice(0, -1).findLastIndex((at) => this.isPersons(at)) ?? -1;
  }

  /** @param {string} moves */
  start(moves) {
    this.#seed = Math.floor(Math.random() * 2 ** 32);
    this.#go(moves);
  }

  /**
   * Plays in the position that is shown, in place of any moves after it.
   * @param {string} square
   */
  play(square) {
    if (this.game && this.playable && this.game.positions[this.index].legal.includes(square)) {
      this.#go(movesBefore(this.game, this.index) + square);
    }
  }

  undo() {
    if (this.game && this.undoIndex >= 0) this.#go(movesBefore(this.game, this.undoIndex));
  }

  /** Goes on after a change of players, or a failure. */
  resume() {
    this.#go(this.game?.transcript ?? "");
  }

  /** @param {number} index */
  seek(index) {
    this.index = index;
    this.#onChange();
  }

  /**
   * Shows the game with these moves, and then each reply until it is the person's turn.
   * @param {string} moves
   */
  async #go(moves) {
    const change = ++this.#changes;
    this.busy = true;
    this.problem = "";
    this.#onChange();
    try {
      /** @type {string | undefined} */
      let next = moves;
      while (next !== undefined) {
        const game = await fetchGame(next);
        if (change !== this.#changes) return;
        this.game = game;
        this.seek(game.positions.length - 1);
        next = await this.#withReply(game);
      }
    } catch (error) {
      if (change === this.#changes) this.problem = `${error}`;
    }
    if (change !== this.#changes) return;
    this.busy = false;
    this.#onChange();
  }

  /**
   * A game's moves and the checkpoint's reply, if it is its turn.
   * @param {Game} game
   */
  async #withReply(game) {
    const position = game.positions[game.positions.length - 1];
    if (position.turn === null || this.isPersons(position)) return undefined;
    const { model, level } = this.#setup();
    if (!model) throw "this run has no checkpoint yet";
    const reply = fetchMove({ ...model, level, seed: this.#seed }, game.transcript);
    // Time to read that a side has had to pass.
    const pause = position.passed ? 3 * PAUSE_MS : PAUSE_MS;
    const [square] = await Promise.all([reply, new Promise((done) => setTimeout(done, pause))]);
    return game.transcript + square;
  }
}

/** @import { Game as Declared, Move } from "../outflank.js" */

import { module } from "./host.js";
import { Library } from "./library.js";

const library = await Library.start(module);

/**
 * Its fields are not #private, so that frameworks such as Vue can watch it through a proxy.
 * @implements {Declared}
 */
export class Game {
  /** @type {string | undefined} */
  _start;
  _state = library.describe({});

  /** @param {string | readonly Move[]} moves */
  static fromMoves(moves) {
    return Game.fromPosition(new Game().position, moves);
  }

  /**
   * @param {string} position
   * @param {string | readonly Move[]} moves
   */
  static fromPosition(position, moves = "") {
    const game = new Game();
    game._start = String(position);
    game._state = library.describe({ start: game._start, moves: String(moves) });
    return game;
  }

  /** @param {Move} move */
  play(move) {
    this._state = library.describe({ start: this._start, moves: String(this.moves) }, move);
  }

  undo() {
    const moves = this.moves;
    const last = moves.pop();
    this._state = library.describe({ start: this._start, moves: String(moves) });
    return last;
  }

  /** @param {Move} move */
  flips(move) {
    return library.flips({ start: this.position }, move);
  }

  get legalMoves() {
    return [...this._state.legalMoves];
  }

  get turn() {
    return this._state.turn;
  }

  get position() {
    return this._state.position;
  }

  get result() {
    return this._state.result;
  }

  get moves() {
    return [...this._state.moves];
  }

  get transcript() {
    return this._state.transcript;
  }
}

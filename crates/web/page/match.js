// A game between a person and a checkpoint: where in its tree they are, and whose turn it is.

import { fetchGame, fetchMove } from "./api.js";
import { Errand } from "./errand.js";
import { addLine, moveCount, movesBefore, promote } from "./game-tree.js";

/** @typedef {import("./errand.js").Wait} Wait */

/** A reply that came at once would hide the person's own flips. */
const PAUSE_MS = 450;

export class Match {
  /** Whether the end of the main line is being taken back, so that other moves take its place. */
  isTakingBack = false;
  #opponent;
  #onChange;

  /**
   * @param {SavedGame} saved It is changed as the game goes on.
   * @param {Game} game The positions of the line that it shows.
   * @param {() => Model} opponent
   * @param {() => void} onChange
   */
  constructor(saved, game, opponent, onChange) {
    this.saved = saved;
    this.game = game;
    this.errand = new Errand(onChange);
    this.#opponent = opponent;
    this.#onChange = onChange;
    saved.index = Math.min(saved.index, game.positions.length - 1);
  }

  get line() {
    return this.saved.lines[this.saved.line];
  }

  get position() {
    return this.game.positions[this.saved.index];
  }

  /** Whether the person may move in the position that is shown. */
  get isPersonsTurn() {
    return this.#isPersons(this.position);
  }

  get isModelsTurn() {
    return this.position.turn !== null && !this.isPersonsTurn;
  }

  /** The last position before this one in which the person moved, or -1. */
  get undoIndex() {
    return this.game.positions
      .slice(0, this.saved.index)
      .findLastIndex((at) => this.#isPersons(at));
  }

  /**
   * Plays in the position that is shown. Any other move after it stays in the tree.
   * @param {string} square
   */
  play(square) {
    if (this.errand.busy || !this.isPersonsTurn || !this.position.legal.includes(square)) return;
    const moves = this.#movesSoFar() + square;
    this.saved.isOwn ||= this.saved.settings.person !== "both";
    this.errand.run(async (wait) => {
      await this.#reach(moves, wait);
      await this.#reply(wait);
    });
  }

  /** Has the checkpoint move in the position that is shown, if it is its turn. */
  playOn() {
    this.errand.run((wait) => this.#reply(wait));
  }

  /** At the end of a line, the checkpoint moves without being asked. */
  resume() {
    if (this.isModelsTurn && this.#movesSoFar() === this.line.moves) this.playOn();
  }

  undo() {
    const [index, { line }] = [this.undoIndex, this.saved];
    if (index < 0) return;
    const isAtOpenEnd = this.position.turn !== null && this.#movesSoFar() === this.line.moves;
    this.seek(index, this.isTakingBack || (line === 0 && isAtOpenEnd));
  }

  /**
   * @param {number} index
   * @param {boolean} isTakingBack
   */
  seek(index, isTakingBack = false) {
    this.errand.cancel();
    this.saved.index = index;
    this.isTakingBack = isTakingBack;
    this.#onChange();
    this.resume();
  }

  /**
   * Shows a line at its end.
   * @param {Line} line
   */
  follow(line) {
    this.errand.run(async (wait) => {
      this.game = await wait(fetchGame({ board: this.saved.board, moves: line.moves }));
      this.isTakingBack = false;
      this.#show(line, moveCount(line.moves));
      await this.#reply(wait);
    });
  }

  /** Makes the line that is shown the main one. */
  promote() {
    const { line } = this;
    promote(this.saved.lines, line);
    this.#show(line, this.saved.index);
  }

  /** @param {Position} position */
  #isPersons({ turn }) {
    return turn !== null && [turn, "both"].includes(this.saved.settings.person);
  }

  #movesSoFar() {
    return movesBefore(this.line.moves, this.saved.index);
  }

  /**
   * @param {Line} line
   * @param {number} index
   */
  #show(line, index) {
    Object.assign(this.saved, { line: this.saved.lines.indexOf(line), index });
    this.#onChange();
  }

  /**
   * Shows the position after these moves, which are added to the tree if they are new.
   * @param {string} moves
   * @param {Wait} wait
   */
  async #reach(moves, wait) {
    const { board, lines } = this.saved;
    const known = [this.line, ...lines].find((line) => line.moves.startsWith(moves));
    this.game = await wait(fetchGame({ board, moves: known?.moves ?? moves }));
    const line = known ?? addLine(lines, { moves, names: this.line.names });
    if (this.isTakingBack) promote(lines, line);
    this.isTakingBack &&= line.moves !== moves;
    this.#show(line, moveCount(moves));
  }

  /**
   * Plays the checkpoint's moves until it is the person's turn.
   * @param {Wait} wait
   */
  async #reply(wait) {
    while (this.isModelsTurn) {
      const { board, seed, settings } = this.saved;
      const moves = this.#movesSoFar();
      const reply = fetchMove(
        { ...this.#opponent(), level: settings.level, seed },
        { board, moves },
      );
      // Time to read that a side has had to pass.
      const pause = this.position.passed ? 3 * PAUSE_MS : PAUSE_MS;
      const [square] = await wait(
        Promise.all([reply, new Promise((end) => setTimeout(end, pause))]),
      );
      await this.#reach(moves + square, wait);
    }
  }
}

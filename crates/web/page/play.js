// The view in which a person plays a checkpoint, or reviews a game with it.

import { Analyst } from "./analyst.js";
import { fetchGame } from "./api.js";
import { find, setEnabled, setOptions, setText } from "./dom.js";
import { sideName, signed } from "./format.js";
import { blackLead, Graph } from "./graph.js";
import { Match } from "./match.js";
import { ModelPicker } from "./model-picker.js";
import { showReview } from "./review.js";
import { Viewer } from "./viewer.js";

/** @type {[number, string][]} */
const LEVELS = Array.from({ length: 10 }, (_, index) => [index + 1, String(index + 1)]);
LEVELS[0][1] += " · beginner";
LEVELS[9][1] += " · full strength";
const FIRST_LEVEL = "3";
/** A hint's square is dark once its move is this many discs worse than the best. */
const COLD_DISCS = 8;

/**
 * @param {Analysis} analysis
 * @returns {Record<string, import("./board.js").Mark>}
 */
function hintMarks({ moves }) {
  const marks = moves.map(({ move, margin, exact }) => {
    const text = signed(margin, exact || Math.abs(margin) >= 9.95 ? 0 : 1);
    const loss = moves[0].margin - margin;
    const spoken = `margin ${text}${loss === 0 ? ", best" : ""}`;
    return [move, { text, spoken, heat: Math.max(0, 1 - loss / COLD_DISCS), ringed: loss === 0 }];
  });
  return Object.fromEntries(marks);
}

export class Play {
  #level = find("play-level", HTMLSelectElement);
  #person = find("play-side", HTMLSelectElement);
  #undo = find("play-undo", HTMLButtonElement);
  #retry = find("play-retry", HTMLButtonElement);
  #hints = false;
  /** The side that the person goes back to in a new game, after a review. */
  #usualSide = this.#person.value;
  #picker = new ModelPicker(() => this.#resume());
  #analyst = new Analyst(() => this.#draw());
  #match = new Match(
    () => ({
      model: this.#picker.model,
      level: Number(this.#level.value),
      person: this.#person.value,
    }),
    () => this.#draw(),
  );
  #seek = (/** @type {number} */ index) => this.#match.seek(index);
  #viewer = new Viewer(find("play-viewer", HTMLElement), {
    onPick: (square) => this.#match.play(square),
    onSeek: this.#seek,
  });
  #graph = new Graph(find("play-graph", HTMLElement), this.#seek);
  #hasStarted = false;

  constructor() {
    setOptions(this.#level, LEVELS);
    this.#level.value = FIRST_LEVEL;
    this.#level.addEventListener("change", () => this.#draw());
    this.#person.addEventListener("change", () => {
      this.#usualSide = this.#person.value;
      this.#resume();
    });
    this.#undo.addEventListener("click", () => this.#match.undo());
    this.#retry.addEventListener("click", () => this.#resume());
    find("play-new", HTMLElement).addEventListener("click", () => {
      this.#picker.followBest();
      this.#start("", this.#usualSide);
    });
    const hints = find("play-hints", HTMLElement);
    hints.addEventListener("click", () => {
      this.#hints = !this.#hints;
      hints.setAttribute("aria-pressed", String(this.#hints));
      this.#draw();
    });
    find("review-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#reviewText(find("review-text", HTMLTextAreaElement).value);
    });
  }

  /** @param {Run[]} runs */
  show(runs) {
    this.#picker.show(runs);
    if (!this.#hasStarted) this.#start("", this.#usualSide);
    this.#draw();
  }

  /** @param {string} transcript */
  review(transcript) {
    this.#start(transcript, "both");
    scrollTo(0, 0);
  }

  /**
   * Checks the text first, so that a slip of the hand does not end the game on the board.
   * @param {string} text
   */
  async #reviewText(text) {
    const problem = find("review-problem", HTMLElement);
    try {
      this.review((await fetchGame(text)).transcript);
      setText(problem, "");
    } catch (error) {
      setText(problem, `${error}`);
    }
  }

  /**
   * @param {string} moves
   * @param {string} person
   */
  #start(moves, person) {
    this.#hasStarted = true;
    this.#person.value = person;
    this.#analyst.problem = "";
    this.#match.start(moves);
  }

  #resume() {
    this.#analyst.problem = "";
    this.#match.resume();
  }

  /** @param {Side} side */
  #name(side) {
    if (this.#person.value === "both") return sideName(side);
    return this.#person.value === side ? "You" : `Level ${this.#level.value}`;
  }

  /** @param {Position} position */
  #prompt(position) {
    const { game, index, busy } = this.#match;
    const isLatest = index + 1 === game?.positions.length;
    if (isLatest && this.#person.value === position.turn) return "Your move.";
    if (isLatest && busy && !this.#match.isPersons(position)) return "Thinking…";
    return position.turn ? `${sideName(position.turn)} to move.` : "";
  }

  #draw() {
    const { game, index, playable, undoIndex } = this.#match;
    const analyses = game ? this.#analyst.analyses(this.#picker.model, game, index) : [];
    const problem = this.#match.problem || this.#analyst.problem;
    setText(find("play-problem", HTMLElement), problem);
    this.#retry.hidden = !problem;
    setEnabled(this.#undo, undoIndex >= 0);
    if (!game) return;

    const position = game.positions[index];
    const isReplying = this.#match.busy && !this.#match.isPersons(position);
    const hint = this.#hints && !isReplying ? analyses[index] : undefined;
    this.#viewer.show(game, index, {
      names: { black: this.#name("black"), white: this.#name("white") },
      marks: hint ? hintMarks(hint) : {},
      playable,
      prompt: this.#prompt(position),
    });
    const leads = game.positions.map((at, i) => blackLead(at, analyses[i]?.moves[0].margin));
    this.#graph.show(leads, index);
    const best = hint?.moves[0];
    const line = best ? `${best.exact ? "Perfect" : "Expected"} play: ${best.line.join(" ")}` : "";
    setText(find("play-line", HTMLElement), line);
    setText(find("play-transcript", HTMLElement), game.transcript);
    showReview(game, analyses, this.#seek);
  }
}

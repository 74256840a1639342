// The recent games, in the browser's storage. Each has its own key, so tabs do not undo each other.

import { addLine } from "./game-tree.js";
import { isUntouched, upgraded } from "./saved-game.js";

const PREFIX = "outflank-game-1:";
/** Of the person's own games, and as many again of those that were only looked at. */
const KEPT = 50;

/**
 * @param {string} key
 * @returns {SavedGame[]} None if it is damaged, or the storage is off.
 */
function read(key) {
  try {
    /** @type {SavedGame} */
    const game = JSON.parse(localStorage.getItem(key) ?? "");
    const isWhole = game.lines.every(({ moves, names }) => typeof moves === "string" && names);
    return isWhole && game.lines[game.line] && game.settings ? [upgraded(game)] : [];
  } catch {
    return [];
  }
}

export class Library {
  /** @type {SavedGame[]} The one that was shown last comes first. */
  games = [];
  problem = "";
  #lastSaved = "";

  constructor() {
    this.#using(() => this.#load());
    addEventListener("storage", () => this.#using(() => this.#load()));
  }

  /**
   * The game in which `other` has been opened before, if there is one.
   * @param {SavedGame} other
   */
  twin(other) {
    /** @type {(game: SavedGame, line: Line) => string} */
    const identity = ({ board, settings: { person, run, checkpoint } }, { names }) =>
      JSON.stringify([board, names, person === "both" || [run, checkpoint]]);
    const [wanted] = other.lines;
    const isSame = (/** @type {SavedGame} */ game) =>
      game.lines.some(
        (line) => line.moves === wanted.moves && identity(game, line) === identity(other, wanted),
      );
    return this.games.find((game) => !game.isOwn && isSame(game));
  }

  /** @param {SavedGame} game */
  save(game) {
    const text = JSON.stringify(game);
    if (text === this.#lastSaved || isUntouched(game)) return;
    this.#lastSaved = text;
    const copy = { ...structuredClone(game), shownAt: Date.now() };
    // Another tab may have added moves.
    for (const stored of read(PREFIX + game.id)) {
      for (const line of stored.lines) addLine(copy.lines, line);
      copy.isOwn ||= stored.isOwn;
    }
    const all = [copy, ...this.games.filter(({ id }) => id !== game.id)];
    const dropped = all.filter(({ isOwn }) => isOwn === copy.isOwn).slice(KEPT);
    this.games = all.filter((one) => !dropped.includes(one));
    this.#using(() => {
      localStorage.setItem(PREFIX + game.id, JSON.stringify(copy));
      for (const { id } of dropped) localStorage.removeItem(PREFIX + id);
    });
  }

  #load() {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    const games = keys.flatMap(read).filter((game) => !isUntouched(game));
    this.games = games.sort((a, b) => b.shownAt - a.shownAt);
  }

  /** @param {() => void} use */
  #using(use) {
    try {
      use();
      this.problem = "";
    } catch {
      this.problem = "This browser's storage is off or full, so only the link keeps a game.";
    }
  }
}

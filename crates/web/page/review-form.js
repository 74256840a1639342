// Takes games to review, pasted or from a file, and lists them if there are several.

import { fetchGamesOf } from "./api.js";
import { find, make, onClick, row, setText } from "./dom.js";
import { Errand } from "./errand.js";
import { count, plural } from "./format.js";
import { fork, moveCount, movesBefore } from "./game-tree.js";

/**
 * For each game, how many of its first moves another game has too.
 * @param {FileGame[]} games
 */
function sharedMoves(games) {
  const sorted = [...new Set(games.map((game) => game.transcript))].sort();
  const shared = sorted.map((moves, at) => {
    const forks = [sorted[at - 1], sorted[at + 1]].map((other) => fork(moves, other ?? ""));
    return /** @type {const} */ ([moves, Math.min(Math.max(...forks), moveCount(moves) - 1)]);
  });
  return new Map(shared);
}

/**
 * @param {FileGame} game
 * @param {number} shared Its moves are shown from the first that no other game has.
 */
function cells({ number, black, white, date, event, score, transcript }, shared) {
  const players = (black || white) && `${black ?? "?"} – ${white ?? "?"}`;
  const facts = [players, date, event, plural(moveCount(transcript), "move"), score];
  const own = movesBefore(transcript.slice(movesBefore(transcript, shared).length), 8);
  const moves = make("span", { class: "moves" }, own && ` ${shared + 1}. ${own}`);
  return [
    make("b", {}, `${count(number)}.`),
    make("span", { class: "words" }, facts.filter(Boolean).join(" · "), moves),
  ];
}

export class ReviewForm {
  #errand = new Errand(() => {
    setText(find("review-problem", HTMLElement), this.#errand.problem || this.#leftOut);
  });
  #leftOut = "";
  #onReview;

  /** @param {(game: FileGame) => void} onReview */
  constructor(onReview) {
    this.#onReview = onReview;
    const [text, file] = [
      find("review-text", HTMLTextAreaElement),
      find("review-file", HTMLInputElement),
    ];
    find("review-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#read(new Blob([text.value]));
    });
    onClick("review-open", () => file.click());
    file.addEventListener("change", () => {
      if (file.files?.[0]) this.#read(file.files[0]);
      // The same file can then be chosen again.
      file.value = "";
    });
  }

  /** @param {Blob} content */
  #read(content) {
    this.#leftOut = "";
    this.#offer([]);
    this.#errand.run(async (wait) => {
      const { games, problems } = await wait(fetchGamesOf(content));
      this.#leftOut = problems.length > 0 ? `Left out: ${problems.join("; ")}.` : "";
      if (games.length === 1 && problems.length === 0) this.#onReview(games[0]);
      else this.#offer(games);
    });
  }

  /** @param {FileGame[]} games */
  #offer(games) {
    const [list, shared] = [find("review-games", HTMLElement), sharedMoves(games)];
    const found = `Found ${plural(games.length, "game")}. Choose the one to review:`;
    setText(find("review-found", HTMLElement), games.length > 0 ? found : "");
    const rows = games.map((game) =>
      row({ onPick: () => this.#onReview(game) }, cells(game, shared.get(game.transcript) ?? 0)),
    );
    list.replaceChildren(...rows);
    if (games.length > 0) list.scrollIntoView({ block: "nearest" });
  }
}

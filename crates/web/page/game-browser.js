// The view of a run's self-play games.

import { fetchGame, fetchGameList, fetchStoredGame } from "./api.js";
import { find, make, setEnabled, setOptions, setText } from "./dom.js";
import { count, sideName } from "./format.js";
import { blackLead, Graph } from "./graph.js";
import { Viewer } from "./viewer.js";

const PAGE = 8;

/**
 * @param {Position} position
 * @param {string | null | undefined} played
 * @returns {Record<string, import("./board.js").Mark>}
 */
function policyMarks(position, played) {
  const marks = Object.entries(position.search?.policy ?? {}).map(([square, share]) => {
    const [text, ringed] = [String(Math.round(100 * share)), square === played];
    const spoken = `policy ${text}%${ringed ? ", played" : ""}`;
    return [square, { text, spoken, heat: Math.sqrt(share), ringed }];
  });
  return Object.fromEntries(marks);
}

export class GameBrowser {
  #run = find("games-run", HTMLSelectElement);
  #rows = find("games-list", HTMLElement);
  #problem = find("games-problem", HTMLElement);
  #older = find("games-older", HTMLButtonElement);
  #newer = find("games-newer", HTMLButtonElement);
  #review = find("games-review", HTMLButtonElement);
  #viewer = new Viewer(find("games-viewer", HTMLElement), {
    onPick: (square) => {
      if (square === this.#game?.positions[this.#index + 1]?.last) this.#seek(this.#index + 1);
    },
    onSeek: (index) => this.#seek(index),
  });
  #graph = new Graph(find("games-graph", HTMLElement), (index) => this.#seek(index));
  /** @type {GameRange} */
  #stored = { start: 0, end: 0 };
  /** The first game of the list. */
  #from = 0;
  /** @type {Game | undefined} */
  #game;
  #index = 0;
  /** Counts the requests, so that only the answer to the last is shown. */
  #asked = 0;

  /** @param {(transcript: string) => void} onReview */
  constructor(onReview) {
    const number = find("games-number", HTMLInputElement);
    find("games-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      const { start, end } = this.#stored;
      if (number.valueAsNumber >= start && number.valueAsNumber < end)
        this.#list(number.valueAsNumber);
      else setText(this.#problem, `Game ${number.value} is not stored.`);
    });
    this.#run.addEventListener("change", () => this.#list());
    find("games-newest", HTMLElement).addEventListener("click", () => this.#list());
    this.#older.addEventListener("click", () => {
      const { start } = this.#stored;
      if (this.#from > start) this.#list(Math.max(start, this.#from - PAGE));
    });
    this.#newer.addEventListener("click", () => {
      if (this.#from + PAGE < this.#stored.end) this.#list(this.#from + PAGE);
    });
    this.#review.addEventListener("click", () => {
      if (this.#game?.transcript) onReview(this.#game.transcript);
    });
  }

  /** @param {Run[]} runs */
  show(runs) {
    setOptions(
      this.#run,
      runs.map((run, index) => [index, run.name]),
    );
    const wasEmpty = this.#stored.end === 0;
    this.#setStored(runs[Number(this.#run.value)].stored_games);
    if (this.#asked === 0 || (wasEmpty && this.#stored.end > 0)) this.#list();
  }

  /** @param {GameRange} stored */
  #setStored(stored) {
    this.#stored = stored;
    const { start, end } = stored;
    const range = `Games ${count(start)} to ${count(end - 1)} are stored.`;
    setText(find("games-range", HTMLElement), start < end ? range : "No games are stored yet.");
    setEnabled(this.#older, this.#from > start);
    setEnabled(this.#newer, this.#from + PAGE < end);
  }

  /**
   * @template Answer
   * @param {Promise<Answer>} request
   */
  async #await(request) {
    const asked = ++this.#asked;
    try {
      const answer = await request;
      return asked === this.#asked ? answer : undefined;
    } catch (error) {
      if (asked === this.#asked) setText(this.#problem, `${error}`);
    }
  }

  /** @param {number} [from] Without it, the newest. */
  async #list(from) {
    const list = await this.#await(fetchGameList(Number(this.#run.value), PAGE, from));
    if (!list) return;
    this.#from = from ?? Math.max(0, list.stored_games.end - PAGE);
    this.#setStored(list.stored_games);
    setText(this.#problem, list.problems.join(" "));
    const rows = list.games.map(({ number, transcript, black, white }) => {
      const button = make(
        "button",
        { type: "button", "data-game": String(number) },
        make("b", {}, count(number)),
        make("span", { class: "name moves" }, transcript.slice(0, 32)),
        make("span", {}, `${black}–${white}`),
      );
      button.addEventListener("click", () => this.#open(number));
      return make("li", {}, button);
    });
    this.#rows.replaceChildren(...rows);
    await this.#open(list.games.at(from === undefined ? -1 : 0)?.number);
  }

  /** @param {number | undefined} number */
  async #open(number) {
    const run = Number(this.#run.value);
    const game = await this.#await(
      number === undefined ? fetchGame("") : fetchStoredGame(run, number),
    );
    if (!game) return;
    this.#game = game;
    for (const button of this.#rows.querySelectorAll("button")) {
      button.setAttribute("aria-current", String(button.dataset.game === String(number)));
    }
    setText(
      find("games-title", HTMLElement),
      number === undefined ? "No game" : `Game ${count(number)}`,
    );
    setText(find("games-transcript", HTMLElement), game.transcript);
    setEnabled(this.#review, number !== undefined);
    const firstSearched = game.positions.findIndex((position) => position.search);
    this.#seek(Math.max(0, firstSearched));
  }

  /** @param {number} index */
  #seek(index) {
    const game = this.#game;
    if (!game) return;
    this.#index = index;
    const [position, next] = game.positions.slice(index);
    const how = position.search ? "to move." : "plays a random opening move.";
    this.#viewer.show(game, index, {
      names: { black: "Black", white: "White" },
      marks: policyMarks(position, next?.last),
      playable: false,
      prompt: position.turn && next ? `${sideName(position.turn)} ${how}` : "",
    });
    const leads = game.positions.map((at) => blackLead(at, at.search?.margin));
    this.#graph.show(leads, index);
  }
}

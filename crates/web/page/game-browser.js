// The view of a run's self-play games.

import { keepAddress, linkTo, numberIn, readAddress } from "./address.js";
import { fetchGameList, fetchStoredGame } from "./api.js";
import { copyOnClick } from "./copy.js";
import { fill, find, make, onClick, row, setEnabled, setOptions, setText } from "./dom.js";
import { Errand } from "./errand.js";
import { count, sideName } from "./format.js";
import { blackLead, Graph } from "./graph.js";
import { findRun, runChoice, whyGone } from "./models.js";
import { runOptions } from "./names.js";
import { NO_GAME, Viewer } from "./viewer.js";

const PAGE = 8;
/** @type {Pick<GameList, "games" | "problems">} */
const NO_LIST = { games: [], problems: [] };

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
  #menu = find("games-run", HTMLSelectElement);
  #viewer = new Viewer(find("games-viewer", HTMLElement), {
    onPick: (square) => {
      if (square === this.#game.positions[this.#index + 1]?.last) this.#seek(this.#index + 1);
    },
    onSeek: (index) => this.#seek(index),
  });
  #graph = new Graph(find("games-graph", HTMLElement), (index) => this.#seek(index));
  #errand = new Errand(() => this.#draw());
  /** @type {Run[]} */
  #runs = [];
  /** @type {RunChoice | undefined} It outlasts its run, which may come back. */
  #choice;
  #list = NO_LIST;
  /** The first game of the list. */
  #from = 0;
  #game = NO_GAME;
  /** @type {number | undefined} */
  #number;
  #index = 0;

  constructor() {
    const number = find("games-number", HTMLInputElement);
    find("games-form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#goTo(number.valueAsNumber);
    });
    this.#menu.addEventListener("change", () => {
      this.#choose(runChoice(this.#runs[this.#menu.selectedIndex]));
      this.#turnTo();
    });
    onClick("games-newest", () => this.#turnTo());
    onClick("games-older", () => this.#turnTo(Math.max(this.#stored.start, this.#from - PAGE)));
    onClick("games-newer", () => this.#turnTo(this.#from + PAGE));
    onClick("games-retry", () => this.#errand.retry());
    onClick("games-review", () => {
      const { run, id, at } = this.#fields();
      location.assign(linkTo("play", { moves: this.#game.transcript, at, run, id }));
    });
    copyOnClick("games-copy", () => this.#game.transcript);
    copyOnClick("games-link", () => linkTo("games", this.#fields()));
  }

  get #run() {
    return this.#choice && findRun(this.#runs, this.#choice);
  }

  get #stored() {
    return this.#run?.stored_games ?? { start: 0, end: 0 };
  }

  /** The key by which the server knows the run. */
  get #key() {
    if (!this.#run) throw "the run is gone";
    return this.#run.key;
  }

  /** @param {Overviews} overviews */
  show({ runs }) {
    const wasEmpty = this.#choice !== undefined && this.#stored.end === 0;
    this.#runs = runs;
    this.#choice ??= runChoice(runs[0]);
    if (!this.#run) this.#choose(this.#choice);
    if (wasEmpty && this.#stored.end > 0) this.visit(readAddress());
    else this.#draw();
  }

  /** @param {import("./address.js").Address} address */
  visit({ fields }) {
    const [run, number] = [fields.get("run"), numberIn(fields, "game")];
    if (run !== null) this.#choose({ run, runId: fields.get("id") });
    if (number !== undefined) this.#goTo(number, numberIn(fields, "at"));
    else if (this.#number === undefined) this.#turnTo();
    else this.#draw();
  }

  /**
   * One run's games must never stand under another's name.
   * @param {RunChoice} choice
   */
  #choose(choice) {
    this.#choice = choice;
    [this.#list, this.#game, this.#number] = [NO_LIST, NO_GAME, undefined];
    this.#index = this.#from = 0;
  }

  /**
   * Shows a page of the list, and a game of it.
   * @param {number} [from] Without it, the newest.
   */
  #turnTo(from) {
    this.#errand.run(async (wait) => {
      await this.#fetchList(from, wait);
      const game = this.#list.games.at(from === undefined ? -1 : 0);
      if (game) await this.#fetchGame(game.number, wait);
    });
  }

  /**
   * @param {number} number
   * @param {number} [index]
   */
  #goTo(number, index) {
    this.#errand.run(async (wait) => {
      await this.#fetchGame(number, wait, index);
      if (!this.#list.games.some((game) => game.number === number))
        await this.#fetchList(number, wait);
      this.#viewer.reveal();
    });
  }

  /**
   * @param {number | undefined} from
   * @param {import("./errand.js").Wait} wait
   */
  async #fetchList(from, wait) {
    const list = await wait(fetchGameList(this.#key, PAGE, from));
    this.#list = list;
    this.#from = from ?? Math.max(0, list.stored_games.end - PAGE);
  }

  /**
   * @param {number} number
   * @param {import("./errand.js").Wait} wait
   * @param {number} [index] By default, the first position that was searched.
   */
  async #fetchGame(number, wait, index) {
    this.#game = await wait(fetchStoredGame(this.#key, number));
    this.#number = number;
    const { positions } = this.#game;
    const firstSearched = positions.findIndex((position) => position.search);
    this.#index = Math.min(index ?? Math.max(0, firstSearched), positions.length - 1);
  }

  /** @param {number} index */
  #seek(index) {
    this.#index = index;
    this.#draw();
  }

  /** What a link to the position holds. */
  #fields() {
    const { name: run, id } = this.#run ?? {};
    return { run, id, game: this.#number, at: this.#number === undefined ? null : this.#index };
  }

  #draw() {
    const [{ start, end }, { busy, problem }] = [this.#stored, this.#errand];
    const range = `Games ${count(start)} to ${count(end - 1)} are stored.`;
    const [run, choice] = [this.#run, this.#choice];
    setOptions(this.#menu, runOptions(this.#runs), run?.key ?? "");
    const stored = start < end ? range : "No games are stored yet.";
    const isRenamed = run && run.name !== choice?.run;
    const renamed = isRenamed ? ` ${choice?.run} is served as ${run.name}.` : "";
    setText(find("games-range", HTMLElement), run ? stored + renamed : "");
    const gone = choice && !run && `${whyGone(this.#runs, choice)}. Choose one from the menu.`;
    setText(find("games-problem", HTMLElement), gone || problem || this.#list.problems.join(" "));
    find("games-retry", HTMLElement).hidden = !problem;
    setEnabled(find("games-older", HTMLButtonElement), this.#from > start);
    setEnabled(find("games-newer", HTMLButtonElement), this.#from + PAGE < end);
    const { games } = this.#list;
    fill(find("games-list", HTMLElement), [games, this.#number], () =>
      games.map(({ number, transcript, black, white }) =>
        row({ isCurrent: number === this.#number, onPick: () => this.#goTo(number) }, [
          make("b", {}, count(number)),
          make("span", { class: "name moves" }, transcript.slice(0, 32)),
          make("span", {}, `${black}–${white}`),
        ]),
      ),
    );
    if (run && !busy && !problem) keepAddress("games", this.#fields());
    this.#drawGame();
  }

  #drawGame() {
    const [game, index, number] = [this.#game, this.#index, this.#number];
    const title = number === undefined ? "No game" : `Game ${count(number)}`;
    setText(find("games-title", HTMLElement), title);
    setText(find("games-transcript", HTMLElement), game.transcript);
    for (const id of ["games-review", "games-copy", "games-link"]) {
      setEnabled(find(id, HTMLButtonElement), number !== undefined);
    }
    const [position, next] = game.positions.slice(index);
    const how = position.search ? "to move." : "plays a random opening move.";
    this.#viewer.show(game, index, {
      names: { black: "Black", white: "White" },
      marks: policyMarks(position, next?.last),
      playable: false,
      prompt: position.turn && next ? `${sideName(position.turn)} ${how}` : "",
    });
    const leads = game.positions.map((at) => blackLead(at, at.search?.margin));
    this.#graph.show(leads, index, !position.turn);
  }
}

// The view in which a person plays a checkpoint, or reviews a game with it.

import { keepAddress, linkTo, numberIn } from "./address.js";
import { Analyst } from "./analyst.js";
import { fetchGame } from "./api.js";
import { copyOnClick } from "./copy.js";
import { find, onClick, setEnabled, setText } from "./dom.js";
import { Errand } from "./errand.js";
import { sideName } from "./format.js";
import { showRecentGames, showTree } from "./game-lists.js";
import { addLine, moveCount, movesBefore } from "./game-tree.js";
import { blackLead, Graph } from "./graph.js";
import { Library } from "./library.js";
import { Match } from "./match.js";
import { resolve } from "./models.js";
import { advice, showReview, verdicts } from "./review.js";
import { ReviewForm } from "./review-form.js";
import { isUntouched, linkFields, newGame, readLink } from "./saved-game.js";
import { SettingsForm } from "./settings.js";
import { Viewer } from "./viewer.js";

export class Play {
  /** @type {LiveOverviews} */
  #overviews = { runs: [], groups: [], now: 0, builtin: "", loaded: [] };
  /** @type {Match | undefined} */
  #match;
  /** @type {ModelChoice} It analyses a game that has no opponent. */
  #reviewer = { run: "" };
  /** @type {number | undefined} The position of the mistake that was picked from the list. */
  #picked;
  #library = new Library();
  /** Fetches a game to take the place of the one that is shown. */
  #opening = new Errand(() => this.#draw());
  #analyst = new Analyst(() => this.#draw());
  #form = new SettingsForm(() => {
    this.#reviewer = this.#next;
    if (this.#match && isUntouched(this.#match.saved)) this.#start();
    else this.#draw();
  });
  #seek = (/** @type {number} */ index) => this.#inGame((match) => match.seek(index));
  #viewer = new Viewer(find("play-viewer", HTMLElement), {
    onPick: (square) => this.#inGame((match) => match.play(square)),
    onSeek: this.#seek,
  });
  #graph = new Graph(find("play-graph", HTMLElement), this.#seek);

  constructor() {
    new ReviewForm((game) => this.#review(game));
    onClick("play-new", () => this.#start());
    onClick("play-from", () => this.#inGame((match) => this.#startFrom(match)));
    onClick("play-undo", () => this.#inGame((match) => match.undo()));
    onClick("play-on", () => this.#inGame((match) => match.playOn()));
    onClick("play-main", () => this.#inGame((match) => match.follow(match.saved.lines[0])));
    onClick("play-promote", () => this.#inGame((match) => match.promote()));
    onClick("play-hints", () => {
      this.#form.hints = !this.#form.hints;
      this.#draw();
    });
    onClick("play-retry", () => {
      this.#analyst.retry();
      (this.#opening.problem ? this.#opening : this.#match?.errand)?.retry();
      this.#draw();
    });
    copyOnClick("play-copy", () =>
      [this.#match?.saved.board, this.#match?.line.moves].filter(Boolean).join("; "),
    );
    copyOnClick("play-link", () => linkTo("play", this.#fields()));
  }

  /** The settings of a game that would begin now. */
  get #next() {
    return this.#form.show(this.#overviews);
  }

  /** @param {LiveOverviews} overviews */
  show(overviews) {
    this.#overviews = overviews;
    this.#form.show(overviews);
    this.#analyst.retry();
    this.#draw();
  }

  /** @param {import("./address.js").Address} address */
  visit({ fields }) {
    if (fields.get("board") || fields.get("moves")) this.#follow(fields);
    else if (this.#match) this.#draw();
    else if (this.#library.games[0] && !fields.has("game")) this.#open(this.#library.games[0]);
    else this.#start();
  }

  /**
   * What the person does to the game that is shown ends any wait for another.
   * @param {(match: Match) => void} act
   */
  #inGame(act) {
    if (!this.#match) return;
    this.#opening.cancel();
    this.#picked = undefined;
    act(this.#match);
  }

  #start() {
    this.#open({ ...newGame({ board: null, moves: "" }, this.#next), isOwn: true });
  }

  /**
   * Begins another game at the position that is shown.
   * @param {Match} match
   */
  #startFrom({ saved: { board, index }, line }) {
    this.#open(newGame({ board, moves: movesBefore(line.moves, index) }, this.#next));
    this.#viewer.reveal();
  }

  /** @param {FileGame} record */
  #review({ board, transcript: moves, black, white, remark }) {
    const game = newGame({ board, moves }, { ...this.#next, person: "both" }, { black, white });
    this.#openAt({ ...(this.#library.twin(game) ?? game), remark }, game.lines[0]);
  }

  /**
   * A link says which moves and which position are shown, even of a game that is in the library.
   * @param {URLSearchParams} fields
   */
  #follow(fields) {
    const [{ game, model }, { games }] = [readLink(fields, this.#next), this.#library];
    const [line] = game.lines;
    // A bookmark that 0.2.0 made has no id and no names, but has the model.
    const isBookmarked = (/** @type {SavedGame} */ { isOwn, settings, lines }) =>
      settings.run === model?.run &&
      settings.checkpoint === model.checkpoint &&
      lines.some(({ moves }) => (isOwn ? moves.startsWith(line.moves) : moves === line.moves));
    const isLinked = (/** @type {SavedGame} */ { id }) => id === fields.get("game");
    const candidates = games.filter(({ board }) => board === game.board);
    const known = candidates.find(fields.has("game") ? isLinked : isBookmarked);
    if (model && !known && game.settings.person === "both") this.#form.choose(model);
    const { choice, notice } = resolve(game.settings, this.#overviews);
    if (!notice) Object.assign(game.settings, choice);
    this.#openAt(known ?? this.#library.twin(game) ?? game, line, numberIn(fields, "at"));
  }

  /**
   * Opens a game in a line that it may not have yet.
   * @param {SavedGame} original
   * @param {Line} line
   * @param {number} [index]
   */
  #openAt(original, line, index) {
    this.#match?.errand.cancel();
    this.#opening.run(async (wait) => {
      // A link may spell its moves in any way.
      const { transcript: moves } = await wait(
        fetchGame({ board: original.board, moves: line.moves }),
      );
      const saved = structuredClone(original);
      const lines = saved.lines.filter(
        (other) => other.moves !== line.moves || line.moves === moves,
      );
      const shown = addLine(lines, { ...line, moves });
      this.#open({ ...saved, lines, line: lines.indexOf(shown), index: index ?? moveCount(moves) });
      this.#viewer.reveal();
    });
  }

  /**
   * The game that was shown stays in the library.
   * @param {SavedGame} original
   */
  #open(original) {
    const saved = structuredClone(original);
    this.#match?.errand.cancel();
    this.#opening.run(async (wait) => {
      const game = await wait(
        fetchGame({ board: saved.board, moves: saved.lines[saved.line].moves }),
      );
      const opponent = () => resolve(saved.settings, this.#overviews).model;
      [this.#reviewer, this.#picked] = [this.#next, undefined];
      this.#match = new Match(saved, game, opponent, () => this.#draw());
      this.#match.resume();
    });
  }

  /** @param {SavedGame} game */
  #modelOf({ settings }) {
    return settings.person === "both" ? this.#reviewer : settings;
  }

  #fields() {
    return this.#match ? linkFields(this.#match.saved, this.#modelOf(this.#match.saved)) : {};
  }

  #draw() {
    const match = this.#match;
    if (match) {
      this.#library.save(match.saved);
      // A link that is still loading, or has failed to, stays in the address bar.
      if (!this.#opening.busy && !this.#opening.problem) keepAddress("play", this.#fields());
      this.#drawMatch(match);
    }
    const problem = this.#opening.problem || match?.errand.problem || this.#analyst.problem;
    setText(find("play-problem", HTMLElement), problem);
    find("play-retry", HTMLElement).hidden = !problem;
    find("play-hints", HTMLElement).setAttribute("aria-pressed", String(this.#form.hints));
    showRecentGames(this.#library, match?.saved.id, (game) => {
      this.#open(game);
      this.#viewer.reveal();
    });
  }

  /** @param {Match} match */
  #drawMatch(match) {
    const { game, saved, errand, position, isModelsTurn } = match;
    const [{ person, level }, { hints }] = [saved.settings, this.#form];
    const { model, name, notice } = resolve(this.#modelOf(saved), this.#overviews);
    const analyses = this.#analyst.analyses(model, saved.board, game, saved.index);
    const all = verdicts(game, analyses);
    const isThinking = errand.busy && isModelsTurn;
    const showsMistake = !isThinking && (hints || this.#picked === saved.index);
    const { marks, words } = advice(
      hints && !isThinking ? analyses[saved.index] : undefined,
      showsMistake ? all.find(({ index }) => index === saved.index) : undefined,
    );
    const toMove = position.turn ? `${sideName(position.turn)} to move.` : "";
    this.#viewer.show(game, saved.index, {
      names: match.line.names,
      marks,
      playable: match.isPersonsTurn && !errand.busy && !this.#opening.busy,
      prompt: isThinking ? "Thinking…" : person === position.turn ? "Your move." : toMove,
    });
    const players =
      person === "both"
        ? `You move for both sides, and ${name} scores the moves.`
        : `You play ${sideName(person)} against ${name} at level ${level}.`;
    setText(find("play-players", HTMLElement), players);
    setText(find("play-notice", HTMLElement), `${notice} ${saved.remark}`.trim());
    setText(find("play-line", HTMLElement), words);
    setEnabled(find("play-undo", HTMLButtonElement), match.undoIndex >= 0);
    setEnabled(find("play-from", HTMLButtonElement), position.turn !== null);
    find("play-on", HTMLElement).hidden = !isModelsTurn || errand.busy || errand.problem !== "";
    find("play-main", HTMLElement).hidden = saved.line === 0;
    find("play-promote", HTMLElement).hidden = saved.line === 0;

    const leads = game.positions.map((at, i) => blackLead(at, analyses[i]?.moves[0].margin));
    this.#graph.show(leads, saved.index, !position.turn || analyses[saved.index]?.moves[0].exact);
    const isSecret = !hints && person !== "both" && game.positions.at(-1)?.turn !== null;
    showReview(all, game.positions.length - 1, isSecret, (index) => {
      this.#seek(index);
      this.#picked = index;
      this.#draw();
      this.#viewer.reveal();
    });
    showTree(saved, (line) => {
      this.#inGame((match) => match.follow(match.saved.lines[line]));
      this.#viewer.reveal();
    });
  }
}

// The view in which a person plays a checkpoint, or reviews a game with it.

import { keepAddress, linkTo, numberIn } from "./address.js";
import { Analyst } from "./analyst.js";
import { fetchGame } from "./api.js";
import { copyOnClick } from "./copy.js";
import { find, onClick, setEnabled, setText } from "./dom.js";
import { Errand } from "./errand.js";
import { sideName } from "./format.js";
import { showRecentGames, showTree } from "./game-lists.js";
import { moveCount } from "./game-tree.js";
import { blackLead, Graph } from "./graph.js";
import { Library } from "./library.js";
import { Match } from "./match.js";
import { advice, showReview, verdicts } from "./review.js";
import { ReviewForm } from "./review-form.js";
import { SettingsForm } from "./settings.js";
import { Viewer } from "./viewer.js";

/**
 * @param {string | null} board
 * @param {Line} line
 * @param {Settings} settings
 * @returns {SavedGame}
 */
function newGame(board, line, settings) {
  const [seed, now] = [Math.floor(Math.random() * 2 ** 32), Date.now()];
  const place = { lines: [line], line: 0, index: moveCount(line.moves) };
  return { id: `${now}-${seed}`, board, ...place, seed, settings, startedAt: now, shownAt: now };
}

export class Play {
  /** @type {Match | undefined} */
  #match;
  #library = new Library();
  /** Fetches a game to take the place of the one that is shown. */
  #opening = new Errand(() => this.#draw());
  #analyst = new Analyst(() => this.#draw());
  #form = new SettingsForm(
    () => this.#match?.seek(this.#match.saved.index, this.#match.isTakingBack),
    () => this.#draw(),
  );
  #seek = (/** @type {number} */ index) => this.#inGame((match) => match.seek(index));
  #viewer = new Viewer(find("play-viewer", HTMLElement), {
    onPick: (square) => this.#inGame((match) => match.play(square)),
    onSeek: this.#seek,
  });
  #graph = new Graph(find("play-graph", HTMLElement), this.#seek);

  constructor() {
    new ReviewForm((game) => this.#review(game));
    onClick("play-new", () => this.#start());
    onClick("play-undo", () => this.#inGame((match) => match.undo()));
    onClick("play-on", () => this.#inGame((match) => match.playOn()));
    onClick("play-main", () => this.#inGame((match) => match.follow(match.saved.lines[0])));
    onClick("play-promote", () => this.#inGame((match) => match.promote()));
    onClick("play-retry", () => {
      this.#analyst.retry();
      (this.#opening.problem ? this.#opening : this.#match?.errand)?.retry();
      this.#draw();
    });
    copyOnClick("play-copy", () => {
      const { board, moves } = this.#fields();
      return [board, moves].filter(Boolean).join("; ");
    });
    copyOnClick("play-link", () => linkTo("play", this.#fields()));
  }

  /** @param {LiveOverviews} overviews */
  show({ runs, builtin }) {
    this.#form.picker.show(runs, builtin);
    this.#analyst.retry();
    this.#draw();
  }

  /** @param {import("./address.js").Address} address */
  visit({ fields, gameId }) {
    const { games } = this.#library;
    const [board, moves, run] = ["board", "moves", "run"].map((key) => fields.get(key));
    const reloaded = games.find((game) => game.id === gameId);
    if (reloaded) {
      this.#open(reloaded);
    } else if (board || moves) {
      const checkpoint = numberIn(fields, "checkpoint");
      const choice = run === null ? {} : { run, checkpoint, isPicked: checkpoint !== undefined };
      this.#review({ board, transcript: moves ?? "" }, choice, numberIn(fields, "at"));
    } else if (!this.#match) {
      if (games[0]) this.#open(games[0]);
      else this.#start();
    }
  }

  /**
   * What the person does to the game that is shown ends any wait for another.
   * @param {(match: Match) => void} act
   */
  #inGame(act) {
    if (!this.#match) return;
    this.#opening.cancel();
    act(this.#match);
  }

  /** A new game is against the run's best checkpoint, unless the person has picked one. */
  #start() {
    const { settings, players } = this.#form;
    settings.person = settings.usualSide;
    if (!settings.isPicked) settings.checkpoint = undefined;
    const game = newGame(null, { moves: "", names: players.names }, settings);
    this.#open(game, (match) => match.playOn());
  }

  /**
   * Shows a game with both sides in the person's hands, or as it was left if it is a recent one.
   * @param {Pick<FileGame, "board" | "transcript"> & Partial<FileGame>} source
   * @param {Partial<ModelChoice>} [choice]
   * @param {number} [index]
   */
  #review({ board, transcript, black, white }, choice, index) {
    const names = { black: black ?? "Black", white: white ?? "White" };
    const isSame = (/** @type {Line} */ line) => line.moves === transcript;
    const game =
      this.#library.games.find((game) => game.board === board && game.lines.some(isSame)) ??
      newGame(board, { moves: transcript, names }, { ...this.#form.settings, person: "both" });
    const place = { line: game.lines.findIndex(isSame), index: index ?? Number.MAX_SAFE_INTEGER };
    const settings = { ...game.settings, ...choice };
    this.#open({ ...game, ...place, settings }, () => this.#viewer.reveal());
  }

  /**
   * The game that was shown stays in the library.
   * @param {SavedGame} original
   * @param {(match: Match) => void} [then]
   */
  #open(original, then) {
    const saved = structuredClone(original);
    const line = saved.lines[saved.line];
    this.#match?.errand.cancel();
    this.#opening.run(async (wait) => {
      const game = await wait(fetchGame({ board: saved.board, moves: line.moves }));
      // A link may spell its moves in any way.
      line.moves = game.transcript;
      this.#form.settings = saved.settings;
      const players = () => this.#form.players;
      this.#match = new Match(saved, game, players, () => this.#draw());
      then?.(this.#match);
    });
  }

  /** What a link to the position holds. */
  #fields() {
    if (!this.#match) return {};
    const [{ board, index, settings }, { moves }] = [this.#match.saved, this.#match.line];
    const at = index < moveCount(moves) ? index : undefined;
    return { board, moves, at, run: settings.run, checkpoint: settings.checkpoint };
  }

  #draw() {
    const match = this.#match;
    if (match) {
      match.saved.settings = this.#form.settings;
      this.#library.save(match.saved);
      // A link that is still loading, or has failed to, stays in the address bar.
      const isSettled = !this.#opening.busy && !this.#opening.problem;
      if (isSettled) keepAddress("play", this.#fields(), match.saved.id);
      this.#drawMatch(match);
    }
    const problem = this.#opening.problem || match?.errand.problem || this.#analyst.problem;
    setText(find("play-problem", HTMLElement), problem);
    find("play-retry", HTMLElement).hidden = !problem;
    showRecentGames(this.#library, match?.saved.id, (game) =>
      this.#open(game, () => this.#viewer.reveal()),
    );
  }

  /** @param {Match} match */
  #drawMatch(match) {
    const { game, saved, errand, position, isModelsTurn } = match;
    const { model, person, names } = this.#form.players;
    const analyses = this.#analyst.analyses(model, saved.board, game, saved.index);
    const all = verdicts(game, analyses);
    const isThinking = errand.busy && isModelsTurn;
    const { marks, words } = advice(
      saved.settings.hints && !isThinking ? analyses[saved.index] : undefined,
      match.isTakingBack || isThinking ? undefined : all.find(({ index }) => index === saved.index),
    );
    const toMove = position.turn ? `${sideName(position.turn)} to move.` : "";
    const isHistory = person === "both" || !game.positions.at(-1)?.turn;
    this.#viewer.show(game, saved.index, {
      names: isHistory ? match.line.names : names,
      marks,
      playable: match.isPersonsTurn && !errand.busy && !this.#opening.busy,
      prompt: isThinking ? "Thinking…" : person === position.turn ? "Your move." : toMove,
    });
    setText(find("play-line", HTMLElement), words);
    setEnabled(find("play-undo", HTMLButtonElement), match.undoIndex >= 0);
    find("play-on", HTMLElement).hidden = !isModelsTurn || errand.busy || errand.problem !== "";
    find("play-main", HTMLElement).hidden = saved.line === 0;
    find("play-promote", HTMLElement).hidden = saved.line === 0;

    const leads = game.positions.map((at, i) => blackLead(at, analyses[i]?.moves[0].margin));
    this.#graph.show(leads, saved.index, !position.turn || analyses[saved.index]?.moves[0].exact);
    showReview(all, game.positions.length - 1, (index) => {
      this.#seek(index);
      this.#viewer.reveal();
    });
    showTree(saved, (line) => {
      this.#inGame((match) => match.follow(match.saved.lines[line]));
      this.#viewer.reveal();
    });
  }
}

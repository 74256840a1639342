// A game as it is kept: in the browser's storage, and in a link.

import { numberIn } from "./address.js";
import { sideName } from "./format.js";
import { moveCount } from "./game-tree.js";

/**
 * What the sides are called, unless a record names them.
 * @param {Pick<Settings, "level" | "person">} settings
 * @returns {Names}
 */
export function usualNames({ level, person }) {
  /** @param {Side} side */
  const name = (side) =>
    person === "both" ? sideName(side) : person === side ? "You" : `Level ${level}`;
  return { black: name("black"), white: name("white") };
}

/**
 * @param {Place} place
 * @param {Settings} settings
 * @param {{ black?: string | null, white?: string | null }} [named]
 * @returns {SavedGame}
 */
export function newGame({ board, moves }, settings, named = {}) {
  const [seed, now] = [Math.floor(Math.random() * 2 ** 32), Date.now()];
  const usual = usualNames(settings);
  const names = { black: named.black ?? usual.black, white: named.white ?? usual.white };
  const tree = { board, lines: [{ moves, names }], line: 0, index: moveCount(moves) };
  const times = { startedAt: now, shownAt: now };
  return { id: `${now}-${seed}`, ...tree, seed, settings, isOwn: false, remark: "", ...times };
}

/**
 * Whether the person has yet to move in a new game.
 * @param {SavedGame} game
 */
export function isUntouched({ board, lines, settings }) {
  const replies = settings.person === "white" ? 1 : 0;
  return board === null && lines.every(({ moves }) => moveCount(moves) <= replies);
}

/**
 * Release 0.2.0 let the form overwrite a game's side and level, but its names still tell them.
 * @param {SavedGame} game
 * @returns {SavedGame}
 */
export function upgraded(game) {
  if (game.isOwn !== undefined) return game;
  const { run, checkpoint, level, person } = game.settings;
  const { black, white } = game.lines[0].names;
  const [, first, second] = `${black}|${white}`.match(/^You\|Level (.+)|^Level (.+)\|You$/) ?? [];
  const side = first ? "black" : second ? "white" : "both";
  /** @type {Settings} */
  const settings = { run, checkpoint, level: Number(first ?? second ?? level), person: side };
  const isReview = person === "both" && Reflect.get(game.settings, "usualSide") !== "both";
  return { ...game, settings, isOwn: side !== "both" || !isReview, remark: "" };
}

/**
 * What a link to the position that is shown holds.
 * @param {SavedGame} game
 * @param {ModelChoice} model The opponent, or the model that reviews a game without one.
 */
export function linkFields({ id, board, lines, line, index, settings }, model) {
  const [{ moves, names }, usual, { level, person }] = [
    lines[line],
    usualNames(settings),
    settings,
  ];
  const named = (/** @type {Side} */ side) => (names[side] === usual[side] ? null : names[side]);
  return {
    board,
    moves,
    at: index < moveCount(moves) ? index : null,
    black: named("black"),
    white: named("white"),
    run: model.run,
    id: model.runId,
    checkpoint: model.checkpoint,
    ...(person === "both" ? {} : { level, you: person }),
    game: id,
  };
}

/**
 * The game of a link, and the model that it names.
 * @param {URLSearchParams} fields
 * @param {Settings} next They stand in for what it leaves out.
 */
export function readLink(fields, next) {
  const [run, you] = [fields.get("run"), fields.get("you")];
  /** @type {ModelChoice | undefined} */
  const model = run
    ? { run, runId: fields.get("id"), checkpoint: numberIn(fields, "checkpoint") }
    : undefined;
  const person = you === "black" || you === "white" ? you : "both";
  const level = Number(fields.get("level")) || next.level;
  const place = { board: fields.get("board"), moves: fields.get("moves") ?? "" };
  const names = { black: fields.get("black"), white: fields.get("white") };
  return { game: newGame(place, { ...(model ?? next), level, person }, names), model };
}

// The moves of the game that is shown, its variations, and the recent games.

import { fill, find, make, row, setText } from "./dom.js";
import { dateAndTime, plural } from "./format.js";
import { fork, moveCount, movesBefore } from "./game-tree.js";

/**
 * Where a variation leaves the line above it with which it shares most, and that line's place.
 * @param {Line[]} lines
 * @param {number} at
 */
function branching(lines, at) {
  const forks = lines.slice(0, at).map((other) => fork(lines[at].moves, other.moves));
  const shared = Math.max(0, ...forks);
  const own = lines[at].moves.slice(movesBefore(lines[at].moves, shared).length);
  return { number: `${shared + 1}.`, own, parent: forks.indexOf(shared) };
}

/**
 * @param {SavedGame} game
 * @param {(line: number) => void} onPick
 */
export function showTree({ lines, line: shown, index }, onPick) {
  const { moves } = lines[shown];
  const played = movesBefore(moves, index);
  fill(find("play-transcript", HTMLElement), [moves, index], () =>
    moves ? [make("b", {}, played), moves.slice(played.length)] : [],
  );
  fill(find("play-lines", HTMLElement), [lines, shown], () =>
    (lines.length > 1 ? lines : []).map((line, at) => {
      const { number, own, parent } = branching(lines, at);
      const above = parent > 0 && branching(lines, parent);
      const within = above ? `after ${above.number} ${movesBefore(above.own, 1)} · ` : "";
      return row({ isCurrent: at === shown, onPick: () => onPick(at) }, [
        make("b", {}, at === 0 ? "Main" : number),
        make("span", { class: "name moves" }, own),
        make("span", { class: "note" }, within + plural(moveCount(line.moves), "move")),
      ]);
    }),
  );
}

/**
 * @param {import("./library.js").Library} library
 * @param {string | undefined} shown
 * @param {(game: SavedGame) => void} onPick
 */
export function showRecentGames(library, shown, onPick) {
  const games = library.games.toSorted((a, b) => b.startedAt - a.startedAt);
  const listed = games.map(({ id, startedAt, lines: [main] }) => ({ id, startedAt, ...main }));
  fill(find("play-recent", HTMLElement), [listed, shown], () =>
    listed.map(({ id, startedAt, names, moves }) => {
      const pick = () => {
        const game = library.games.find((game) => game.id === id);
        if (game) onPick(game);
      };
      const about = `${plural(moveCount(moves), "move")} · ${dateAndTime(startedAt)}`;
      return row({ isCurrent: id === shown, onPick: pick }, [
        make("b", { class: "words" }, `${names.black} – ${names.white}`),
        make("span", { class: "note" }, about),
      ]);
    }),
  );
  const ifNone = games.length === 0 ? "Your games are kept here, in this browser." : "";
  setText(find("play-recent-note", HTMLElement), library.problem || ifNone);
}

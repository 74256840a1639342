// A game with its variations, as the lines from its start to each of its ends.

/** A move is this many characters of a transcript. */
const SQUARE = 2;

/**
 * The moves before a position.
 * @param {string} moves
 * @param {number} index
 */
export const movesBefore = (moves, index) => moves.slice(0, SQUARE * index);

/** @param {string} moves */
export const moveCount = (moves) => moves.length / SQUARE;

/**
 * How many moves two transcripts have in common.
 * @param {string} moves
 * @param {string} other
 */
export function fork(moves, other) {
  let shared = 0;
  while (shared < moves.length && moves[shared] === other[shared]) shared++;
  return Math.floor(shared / SQUARE);
}

/**
 * Adds moves to a tree, which never loses any, and returns a line that has them.
 * @param {Line[]} lines The main line first.
 * @param {Line} added
 */
export function addLine(lines, added) {
  const known = lines.find((line) => line.moves.startsWith(added.moves));
  if (known) return known;
  const shorter = lines.find((line) => added.moves.startsWith(line.moves));
  if (shorter) return Object.assign(shorter, { moves: added.moves });
  lines.push(added);
  return added;
}

/**
 * Makes a line the main one.
 * @param {Line[]} lines
 * @param {Line} line
 */
export function promote(lines, line) {
  lines.unshift(...lines.splice(lines.indexOf(line), 1));
}

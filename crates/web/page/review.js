// What each move cost, by the rules of `outflank analyze`, and how that is shown.

import { fill, find, make, row, setText } from "./dom.js";
import { count, margin, sideName, signed } from "./format.js";

/**
 * A move that was played, beside the best.
 * @typedef {object} Verdict
 * @property {number} index Of the position before it.
 * @property {Side} side
 * @property {ScoredMove} played
 * @property {ScoredMove} best
 */

const WORST = 5;
/** A hint's square is dark once its move is this many discs worse than the best. */
const COLD_DISCS = 8;

const loss = (/** @type {Verdict} */ { best, played }) => best.margin - played.margin;
const chanceLost = (/** @type {Verdict} */ { best, played }) => best.win_chance - played.win_chance;
const isMistake = (/** @type {Verdict} */ verdict) => verdict.played.mistake;

/** @type {(a: Verdict, b: Verdict) => number} */
const worseFirst = (a, b) => chanceLost(b) - chanceLost(a) || loss(b) - loss(a);

/**
 * Those of the moves that have been analysed so far.
 * @param {Game} game
 * @param {(Analysis | undefined)[]} analyses
 * @returns {Verdict[]}
 */
export function verdicts(game, analyses) {
  return analyses.flatMap((analysis, index) => {
    const played = analysis?.moves.find(({ move }) => move === game.positions[index + 1]?.last);
    return analysis && played
      ? [{ index, side: analysis.turn, played, best: analysis.moves[0] }]
      : [];
  });
}

/**
 * The loser's worst mistake since it last stood level or better. In a draw, it is the worst since
 * either side last led.
 * @param {Verdict[]} all At least one.
 */
function turningPoint(all) {
  const last = all[all.length - 1];
  const result = last.played.margin;
  const own = all.filter(({ side }) => (side === last.side ? result <= 0 : result >= 0));
  const from = own.findLastIndex(({ best }) => best.margin > 0 || (best.margin === 0 && result));
  const since = own.slice(Math.max(0, from));
  return since.filter((move) => isMistake(move) && chanceLost(move) > 0).sort(worseFirst)[0];
}

/**
 * @param {Verdict[]} all
 * @param {number} moves
 * @param {boolean} isSecret Whether the better moves would be hints that nobody asked for.
 * @param {(index: number) => void} onSeek
 */
export function showReview(all, moves, isSecret, onSeek) {
  const lost = (/** @type {Side} */ side) =>
    all.reduce((sum, move) => sum + (move.side === side ? loss(move) : 0), 0).toFixed(1);
  const progress = all.length < moves ? `, in ${all.length} of ${moves} moves` : "";
  const summary = `Discs lost: Black ${lost("black")}, White ${lost("white")}${progress}`;
  setText(find("play-losses", HTMLElement), moves > 0 ? summary : "");

  const turn = moves > 0 && all.length === moves && !isSecret ? turningPoint(all) : undefined;
  fill(find("play-turn", HTMLElement), turn ?? null, () => {
    if (!turn) return [];
    const change = `from ${margin(turn.best)} to ${margin(turn.played)} for ${sideName(turn.side)}`;
    const words = `The game turned at move ${turn.index + 1}, ${change}.`;
    return [row({ onPick: () => onSeek(turn.index) }, [make("b", { class: "words" }, words)])];
  });

  const worst = isSecret ? [] : all.filter(isMistake).sort(worseFirst).slice(0, WORST);
  const notes = isSecret
    ? ["They are listed when the game is over, or while Hints is on."]
    : [
        all.length < moves && `Provisional: ${all.length} of ${moves} moves are reviewed so far.`,
        worst.length > 0
          ? "The percentages are the mover's chance to win: with the better move → as played."
          : all.length === moves && "None found.",
      ];
  setText(find("play-mistakes-note", HTMLElement), notes.filter(Boolean).join(" "));
  fill(find("play-mistakes", HTMLElement), worst, () =>
    worst.map((verdict) => {
      const { index, side, played, best } = verdict;
      const [before, after] = [best, played].map((move) => count(100 * move.win_chance));
      const discs = signed(-loss(verdict), best.exact && played.exact ? 0 : 1);
      return row({ onPick: () => onSeek(index) }, [
        make("b", {}, `${index + 1}.`),
        make(
          "span",
          { class: "words" },
          `${sideName(side)} played ${played.move}; better was ${best.move}`,
        ),
        make(
          "span",
          { class: "loss" },
          `${before}% → ${after}%`,
          make("small", {}, ` ${discs} discs`),
        ),
      ]);
    }),
  );
}

/**
 * What to write on the board and under it: the hints, and the mistake that was made here.
 * @param {Analysis | undefined} hints
 * @param {Verdict | undefined} verdict
 */
export function advice(hints, verdict) {
  const mistake = verdict && isMistake(verdict) ? verdict : undefined;
  const moves = hints?.moves ?? (mistake ? [mistake.best, mistake.played] : []);
  const [best] = moves;
  const marks = moves.map((scored) => {
    const text = signed(scored.margin, scored.exact || Math.abs(scored.margin) >= 9.95 ? 0 : 1);
    const [behind, faulty] = [best.margin - scored.margin, scored === mistake?.played];
    const spoken = `margin ${text}${behind === 0 ? ", best" : ""}${faulty ? ", played" : ""}`;
    const heat = Math.max(0, 1 - behind / COLD_DISCS);
    /** @type {[string, import("./board.js").Mark]} */
    const mark = [scored.move, { text, spoken, heat, ringed: behind === 0, faulty }];
    return mark;
  });
  const words = [
    mistake && `${sideName(mistake.side)} played ${mistake.played.move} (red).`,
    mistake && `Better was ${best.move} (ringed).`,
    best && `${best.exact ? "Perfect" : "Expected"} play: ${best.line.join(" ")}`,
  ];
  return { marks: Object.fromEntries(marks), words: words.filter(Boolean).join(" ") };
}

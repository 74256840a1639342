// What each side's moves cost, and the worst of them.

import { fill, find, make, setText } from "./dom.js";
import { sideName } from "./format.js";

const WORST = 5;
/** A smaller loss, in discs, is within the search's error, and less than any exact one. */
const LEAST_MISTAKE = 1.5;

/**
 * @param {Game} game
 * @param {(Analysis | undefined)[]} analyses
 */
function verdicts(game, analyses) {
  return analyses.flatMap((analysis, index) => {
    const played = analysis?.moves.find(({ move }) => move === game.positions[index + 1]?.last);
    if (!analysis || !played) return [];
    const [best, side] = [analysis.moves[0], analysis.turn];
    return [
      { index, side, played: played.move, best: best.move, loss: best.margin - played.margin },
    ];
  });
}

/**
 * @param {Game} game
 * @param {(Analysis | undefined)[]} analyses
 * @param {(index: number) => void} onSeek
 */
export function showReview(game, analyses, onSeek) {
  const [all, moves] = [verdicts(game, analyses), game.positions.length - 1];
  const lost = (/** @type {Side} */ side) =>
    all.reduce((sum, move) => sum + (move.side === side ? move.loss : 0), 0).toFixed(1);
  const progress = all.length < moves ? `, in ${all.length} of ${moves} moves` : "";
  const summary = `Discs lost: Black ${lost("black")}, White ${lost("white")}${progress}`;
  setText(find("play-losses", HTMLElement), moves > 0 ? summary : "");

  const mistakes = all.filter(({ loss }) => loss >= LEAST_MISTAKE);
  const worst = mistakes.sort((a, b) => b.loss - a.loss).slice(0, WORST);
  fill(find("play-mistakes", HTMLElement), worst, () =>
    worst.map(({ index, side, played, best, loss }) => {
      const button = make(
        "button",
        { type: "button" },
        make("b", {}, `${index + 1}.`),
        make("span", { class: "name" }, `${sideName(side)} played ${played}; better was ${best}`),
        make("span", { class: "loss" }, `−${loss.toFixed(1)}`),
      );
      button.addEventListener("click", () => onSeek(index));
      return make("li", {}, button);
    }),
  );
}

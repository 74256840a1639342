// How lines look, and the legend that names them and gives their values.

import { make, setText } from "./dom.js";

/**
 * Lines with the same `row` share one in the legend, where their colours stand for their labels.
 * The `title` is the whole name of the run.
 * @typedef {{ label: string, title: string, row?: string, color: number, dash: number }} Look
 */

/** Those of the style sheet. */
const COLORS = 8;
/** Turning by this many degrees never comes back to a hue. */
const GOLDEN_ANGLE = 137.508;
const DASHES = [[], [7, 4], [2, 3], [9, 3, 2, 3]];

/**
 * A colour as CSS. No two numbers have the same.
 * @param {number} color
 */
function cssColor(color) {
  if (color < COLORS) return `var(--line-${color})`;
  const hue = (GOLDEN_ANGLE * (color - COLORS) + 25) % 360;
  return `hsl(${hue} 32% ${[44, 62, 53][color % 3]}%)`;
}

/** @param {number} dash */
export const dashes = (dash) => DASHES[dash % DASHES.length];

/**
 * The mark of a line, or of a run.
 * @param {number} color
 * @param {number} dash
 */
export function swatch(color, dash = 0) {
  const element = make("span", { class: `swatch dash-${dash % DASHES.length}` });
  element.style.color = cssColor(color);
  return element;
}

export class Legend {
  #list = make("ul", { class: "legend" });
  #place = make("p", { class: "note place" });
  element = make("div", { class: "reading" }, this.#place, this.#list);

  /** @param {Look[]} lines Those of a row must be next to each other. */
  show(lines) {
    this.#list.replaceChildren();
    for (const [index, { label, title, row, color, dash }] of lines.entries()) {
      if (row === undefined) {
        const name = make("span", { class: "words", title }, label);
        this.#list.append(make("li", {}, swatch(color, dash), name, " ", make("b"), make("small")));
        continue;
      }
      if (row !== lines[index - 1]?.row) {
        this.#list.append(make("li", { class: "row" }, make("span", { class: "name" }, row)));
      }
      const mark = make("span", { role: "img", "aria-label": title, title }, swatch(color, dash));
      this.#list.lastElementChild?.append(
        " ",
        make("span", { class: "value" }, mark, make("b"), make("small")),
      );
    }
  }

  /** Each line's colour, as a canvas takes it: `rgb(1, 2, 3)`. */
  get colors() {
    return [...this.#list.querySelectorAll(".swatch")].map((mark) => getComputedStyle(mark).color);
  }

  /**
   * @param {{ text: string, checkpoint?: number }[]} values One for each line.
   * @param {string} place Where they are from.
   */
  read(values, place) {
    const sources = this.#list.querySelectorAll("small");
    for (const [index, output] of this.#list.querySelectorAll("b").entries()) {
      const { text, checkpoint } = values[index];
      const word = output.closest(".row") ? "@" : "checkpoint ";
      setText(output, text);
      setText(sources[index], checkpoint === undefined ? "" : ` ${word}${checkpoint}`);
    }
    setText(this.#place, place);
  }
}

// The part of a chart's x axis that is shown, and the mouse, keys and fingers that change it.

import { make, setText } from "./dom.js";
import { memory } from "./memory.js";

/** A shorter drag, in pixels, is a click or a tap. */
export const LEAST_DRAG = 8;
/** The least share of the whole axis that can be shown. */
const NARROWEST = 1e-4;

/** @type {{ axis: string, range?: [number, number] }} There is no range while all is shown. */
const WHOLE = { axis: "" };

export class Zoom {
  #memory;
  /** @type {[number, number]} */
  #whole = [0, 1];
  /** @type {uPlot | undefined} */
  #plot;
  /** @type {import("./format.js").Format} */
  #format = String;
  /** @type {Map<number, { start: number, now: number }>} Where each finger is, in pixels. */
  #fingers = new Map();
  /** Says that the chart is zoomed, and undoes that. */
  element = make("button", { type: "button", class: "zoomed", hidden: "" });

  /** @param {string} name The chart's. */
  constructor(name) {
    this.#memory = memory(`zoom-${name}`, WHOLE);
    this.element.addEventListener("click", () => this.#set(undefined));
  }

  /**
   * The ends of the axis, given those that it has when all is shown.
   * @param {[number, number]} whole
   */
  ends(whole) {
    this.#whole = whole;
    return this.#memory.state.range ?? whole;
  }

  /**
   * The next plot keeps the zoom if it has the same axis.
   * @param {string} axis
   */
  detach(axis) {
    this.#plot = undefined;
    this.element.hidden = true;
    if (axis !== this.#memory.state.axis) this.#memory.keep({ axis, range: undefined });
  }

  /**
   * @param {uPlot} plot
   * @param {import("./format.js").Format} format Of a place on its axis.
   */
  attach(plot, format) {
    [this.#plot, this.#format] = [plot, format];
    this.#label();
    plot.over.addEventListener("dblclick", () => this.#set(undefined));
    for (const type of /** @type {const} */ ([
      "pointerdown",
      "pointermove",
      "pointerup",
      "pointercancel",
    ])) {
      plot.over.addEventListener(type, (event) => {
        if (event.pointerType === "touch") this.#touch(plot, event);
      });
    }
  }

  /** Zooms in on what a drag has marked. */
  toSelection() {
    const { left = 0, width = 0 } = this.#plot?.select ?? {};
    this.#plot?.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    if (width >= LEAST_DRAG) this.#showPixels(left, left + width);
  }

  /**
   * Obeys a key, and says whether it was one of its own.
   * @param {KeyboardEvent} event
   * @param {number | undefined} cursor The place that stays where it is.
   */
  press({ key, shiftKey }, cursor) {
    const plot = this.#plot;
    if (!plot) return false;
    const width = plot.over.clientWidth;
    const at = cursor === undefined ? width : plot.valToPos(cursor, "x");
    const scale = (/** @type {number} */ by) =>
      this.#showPixels(at - by * at, at + by * (width - at));
    const shift = (/** @type {number} */ by) => this.#showPixels(by * width, (1 + by) * width);
    if (key === "+" || key === "=") scale(0.5);
    else if (key === "-") scale(2);
    else if (key === "0" || key === "Escape") this.#set(undefined);
    else if (shiftKey && key === "ArrowLeft") shift(-0.25);
    else if (shiftKey && key === "ArrowRight") shift(0.25);
    else return false;
    return true;
  }

  /**
   * One finger marks a part, as a mouse does. Two stretch the axis between them.
   * @param {uPlot} plot
   * @param {PointerEvent} event
   */
  #touch(plot, { type, pointerId, clientX }) {
    const { left, width, height } = plot.over.getBoundingClientRect();
    const x = clientX - left;
    if (type === "pointerdown") this.#fingers.set(pointerId, { start: x, now: x });
    const finger = this.#fingers.get(pointerId);
    if (!finger) return;
    const other = [...this.#fingers.values()].find((one) => one !== finger);
    const marked = other || type === "pointercancel" ? 0 : Math.abs(x - finger.start);
    plot.setSelect({ left: Math.min(x, finger.start), top: 0, width: marked, height }, false);
    if (type === "pointerup" || type === "pointercancel") {
      this.#fingers.clear();
      this.toSelection();
    } else if (other && Math.abs(x - other.now) >= LEAST_DRAG) {
      const by = Math.abs((finger.now - other.now) / (x - other.now));
      if (by > 0)
        this.#showPixels(other.now - by * other.now, other.now + by * (width - other.now));
    }
    finger.now = x;
  }

  /**
   * Shows what is now between two pixels, which may lie outside the plot. A part that would cross
   * an end of the axis is moved back inside.
   * @param {number} left
   * @param {number} right
   */
  #showPixels(left, right) {
    const plot = this.#plot;
    if (!plot) return;
    const [first, last] = this.#whole.map((end) => plot.valToPos(end, "x"));
    const width = Math.max(right - left, NARROWEST * (last - first));
    const start = Math.max(first, Math.min(left, last - width));
    const isAll = width >= last - first - 1;
    this.#set(isAll ? undefined : [plot.posToVal(start, "x"), plot.posToVal(start + width, "x")]);
  }

  /** @param {[number, number] | undefined} range */
  #set(range) {
    this.#memory.keep({ range });
    this.#label();
    const plot = this.#plot;
    const [min, max] = range ?? this.#whole;
    plot?.batch(() => plot.setScale("x", { min, max }));
  }

  #label() {
    const { range } = this.#memory.state;
    this.element.hidden = !range;
    setText(
      this.element,
      range ? `Zoomed: ${range.map(this.#format).join(" to ")} · Show all` : "",
    );
  }
}

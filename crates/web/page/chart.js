// One chart. Its legend reads the values at the cursor, or else the latest.

import { make } from "./dom.js";
import { clock, compact, count, duration, percent } from "./format.js";
import { dashes, Legend } from "./legend.js";
import { LEAST_DRAG, Zoom } from "./zoom.js";

/** @typedef {import("./figures.js").Point} Point */
/** @typedef {import("./legend.js").Look & { points: Point[] }} Line */
/** @typedef {{ key: keyof Moment, log: boolean }} Axis */

const TIME_STEPS = [0.01, 0.1, 0.5, 1, 2, 5, 10, 15, 30].concat(
  [1, 2, 5, 10, 15, 30].map((minutes) => minutes * 60),
  [1, 2, 3, 6, 12, 24, 48, 120, 240, 1200].map((hours) => hours * 3600),
);
const LOG_TIME_TICKS = [0.1, 1, 10, 60, 600, 3600, 36_000, 360_000];
/** A line is read up to this many pixels beyond its ends. */
const REACH = 8;

export class Chart {
  /** @type {uPlot | undefined} */
  #plot;
  /** @type {Line[]} */
  #lines = [];
  /** @type {Axis} */
  #axis = { key: "seconds", log: false };
  /** All that the plot was made for, other than its numbers. */
  #layout = "";
  #zoom;
  /** @type {number | undefined} The place on the x axis that the legend reads. */
  #cursor;
  /** Whether the keyboard chose that place, which then stays when the axis grows. */
  #isPinned = false;
  #figure;
  #area;
  #legend = new Legend();

  /** @param {import("./figures.js").Figure} figure */
  constructor(figure) {
    this.#figure = figure;
    this.#zoom = new Zoom(figure.id);
    const label = `${figure.title}. The arrow keys read its values, and plus and minus zoom.`;
    this.#area = make("div", { class: "plot", tabindex: "0", role: "group", "aria-label": label });
    const note = make("p", { class: "note" }, figure.note);
    this.caption = make("figcaption", {}, make("h2", {}, figure.title), note);
    this.element = make(
      "figure",
      { class: `card chart${figure.rated ? " rated" : ""}`, "data-figure": figure.id },
      this.caption,
      this.#area,
      this.#zoom.element,
      this.#legend.element,
    );
    this.#area.addEventListener("keydown", (event) => this.#press(event));
    this.#area.addEventListener("focus", () =>
      this.#legend.element.setAttribute("aria-live", "polite"),
    );
    this.#area.addEventListener("blur", () => {
      this.#legend.element.removeAttribute("aria-live");
      this.#isPinned = false;
      this.#plot?.setCursor({ left: -10, top: -10 });
    });
    this.#area.addEventListener("pointermove", (event) => {
      if (event.movementX !== 0) this.#isPinned = false;
    });
    new ResizeObserver(() => {
      if (this.#area.clientWidth > 0) this.#plot?.setSize(this.#size());
    }).observe(this.#area);
  }

  /**
   * @param {Line[]} lines
   * @param {Axis} axis
   */
  show(lines, axis) {
    const fits = (/** @type {Point} */ point) => !axis.log || point[axis.key] > 0;
    this.#axis = axis;
    this.#lines = lines
      .map((line) => ({ ...line, points: line.points.filter(fits) }))
      .filter((line) => line.points.length > 0);
    const looks = this.#lines.map(({ points, ...look }) => look);
    const layout = JSON.stringify([looks, axis, this.#color("--muted")]);
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#rebuild();
    } else if (this.#plot) {
      this.#plot.setData(this.#data());
    }
    this.#read();
  }

  #rebuild() {
    this.#plot?.destroy();
    this.#plot = undefined;
    if (!this.#isPinned) this.#cursor = undefined;
    this.#zoom.detach(JSON.stringify(this.#axis));
    this.#legend.show(this.#lines);
    if (this.#lines.length === 0) {
      this.#area.replaceChildren(make("p", { class: "note empty" }, "Nothing to show yet"));
      return;
    }
    this.#area.replaceChildren();
    this.#plot = new uPlot(this.#options(), this.#data(), this.#area);
    this.#zoom.attach(this.#plot, this.#axis.key === "seconds" ? clock : count);
  }

  /** Three series a line: its values, and the ends of their intervals. */
  #data() {
    const columns = /** @type {const} */ ([this.#axis.key, "value", "low", "high"]);
    const table = (/** @type {Line} */ line) =>
      columns.map((key) => line.points.map((at) => at[key]));
    return uPlot.join(/** @type {uPlot.AlignedData[]} */ (this.#lines.map(table)));
  }

  /** @returns {uPlot.Options} */
  #options() {
    const { rated, range, format } = this.#figure;
    const { key, log } = this.#axis;
    const { colors } = this.#legend;
    const edge = { stroke: "transparent", points: { show: false }, spanGaps: true };
    const series = this.#lines.flatMap((line, index) => {
      const stroke = colors[index];
      const dash = dashes(line.dash).map((length) => length * devicePixelRatio);
      const show = () => this.#lines[index].points.length <= (rated ? 60 : 1);
      const points = { show, size: 5, fill: stroke };
      return [{ stroke, dash, points, width: 1.75, spanGaps: true }, edge, edge];
    });
    const axis = {
      stroke: this.#color("--muted"),
      font: "11px system-ui, sans-serif",
      grid: { stroke: this.#color("--grid"), width: 1 },
      ticks: { show: false },
      gap: 6,
    };
    /** @type {(format: (value: number) => string) => uPlot.Axis.Values} */
    const labels = (format) => (_, ticks) =>
      ticks.map((tick) => (tick === null ? "" : format(tick)));
    const isTime = key === "seconds";
    /** @type {uPlot.Axis} */
    const across = { ...axis, size: 24, space: 64, values: labels(isTime ? duration : compact) };
    if (isTime) across.incrs = TIME_STEPS;
    if (log) {
      const decades = Array.from({ length: 12 }, (_, power) => 10 ** power);
      const ticks = isTime ? LOG_TIME_TICKS : decades;
      across.splits = (_plot, _axis, min, max) => {
        const within = ticks.filter((tick) => tick >= min && tick <= max);
        return within.length > 0 ? within : [min, max].map((end) => Number(end.toPrecision(2)));
      };
      across.filter = (_, ticks) => ticks;
    }
    return {
      ...this.#size(),
      padding: [10, 16, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { dist: LEAST_DRAG, setScale: false } },
      scales: {
        x: { time: false, distr: log ? 3 : 1, range: (plot) => this.#zoom.ends(this.#span(plot)) },
        y: range ? { range: (_plot, _min, max) => [range[0], range[1] ?? (1.1 * max || 1)] } : {},
      },
      axes: [across, { ...axis, size: 44, values: labels(format === percent ? percent : compact) }],
      series: [{}, ...series],
      bands: colors.map((color, at) => ({
        series: [3 * at + 3, 3 * at + 2],
        fill: color.replace(")", ", 0.16)"),
      })),
      hooks: {
        setSelect: [() => this.#zoom.toSelection()],
        draw: [() => this.#markPinned()],
        setCursor: [
          (plot) => {
            if (this.#isPinned) return;
            const left = plot.cursor.left ?? -1;
            this.#cursor = left < 0 ? undefined : plot.posToVal(left, "x");
            this.#read();
          },
        ],
      },
    };
  }

  /**
   * The ends of the whole x axis. All charts start at zero, if their scale can.
   * @param {uPlot} plot
   * @returns {[number, number]}
   */
  #span({ data: [places] }) {
    const [min, max] = [places[0], places[places.length - 1]];
    if (this.#axis.log) return min < max ? [min, max] : [min / 2, max * 2];
    return [0, max || 1];
  }

  #size() {
    return { width: this.#area.clientWidth, height: this.#area.clientHeight };
  }

  /** @param {string} name */
  #color(name) {
    return getComputedStyle(this.element).getPropertyValue(name).trim();
  }

  #read() {
    const [cursor, { key }, { format }] = [this.#cursor, this.#axis, this.#figure];
    const distance = (/** @type {Point} */ point) =>
      cursor === undefined ? -point[key] : Math.abs(point[key] - cursor);
    const nearest = (/** @type {Point[]} */ points) =>
      points.reduce((best, point) => (distance(point) <= distance(best) ? point : best));
    const found = this.#lines.map(({ points }) =>
      this.#reaches(points) ? nearest(points) : undefined,
    );
    const values = found.map((point) => {
      if (!point) return { text: "–" };
      const { value, low, high, checkpoint, text } = point;
      const hasInterval = low !== undefined && high !== undefined && low < high;
      return {
        text: text ?? format(value) + (hasInterval ? ` ± ${format((high - low) / 2)}` : ""),
        checkpoint,
      };
    });
    const read = found.filter((point) => point !== undefined);
    const at = cursor !== undefined && read.length > 0 && nearest(read);
    const isShared = this.#lines.some(({ title }) => title !== this.#lines[0].title);
    const whose = at && isShared ? `${this.#lines[found.indexOf(at)].label} at ` : "";
    const place = at && `${whose}${clock(at.seconds)} · ${count(at.games)} games`;
    this.#legend.read(values, place || (read.length > 0 ? "Latest" : ""));
  }

  #markPinned() {
    const [plot, cursor] = [this.#plot, this.#cursor];
    if (!this.#isPinned || !plot || cursor === undefined) return;
    plot.setCursor({ left: plot.valToPos(cursor, "x"), top: 0 }, false);
  }

  /**
   * Whether a line has a value at the cursor. Without a cursor, each has its latest.
   * @param {Point[]} points
   */
  #reaches(points) {
    const [plot, cursor, { key }] = [this.#plot, this.#cursor, this.#axis];
    if (!plot || cursor === undefined) return true;
    const places = [points[0][key], cursor, points[points.length - 1][key]];
    const [first, at, last] = places.map((place) => plot.valToPos(place, "x"));
    return at >= first - REACH && at <= last + REACH;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const plot = this.#plot;
    if (!plot || event.altKey || event.metaKey || event.ctrlKey) return;
    if (this.#zoom.press(event, this.#cursor)) {
      event.preventDefault();
      return;
    }
    const { min = 0, max = 0 } = plot.scales.x;
    const places = [...plot.data[0]].filter((place) => place >= min && place <= max);
    const now = this.#cursor ?? places.at(-1) ?? 0;
    const target = {
      ArrowLeft: places.findLast((place) => place < now) ?? places[0],
      ArrowRight: places.find((place) => place > now) ?? places.at(-1),
      Home: places[0],
      End: places.at(-1),
    }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    [this.#cursor, this.#isPinned] = [target, true];
    this.#markPinned();
    this.#read();
  }
}

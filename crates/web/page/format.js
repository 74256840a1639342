// Numbers as text.

/** @typedef {(value: number) => string} Format */

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0, signDisplay: "negative" });
const short = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });

/** @type {Format} */
export const count = (value) => whole.format(value);

/** @type {Format} */
export const compact = (value) => short.format(value);

/** @type {Format} */
export const speed = (value) => (value < 100 ? value.toFixed(1) : count(value));

/** @type {Format} */
export const percent = (share) => `${Number((100 * share).toFixed(1))}%`;

/** @type {(digits: number) => Format} */
export const fixed = (digits) => (value) => value.toFixed(digits);

/**
 * @param {number} value
 * @param {number} digits
 */
export function signed(value, digits) {
  const size = Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

/** An end of an interval that is this much Elo from the estimate says only that games were few. */
const WIDEST_ELO = 400;

/**
 * The figures of a lead, if its games bound it on both sides.
 * @param {Lead} lead
 */
export function bounded({ elo, elo_low: low, elo_high: high }) {
  if (elo === null || low === null || high === null) return undefined;
  return Math.max(elo - low, high - elo) <= WIDEST_ELO ? { elo, low, high } : undefined;
}

/**
 * A difference in Elo with its 95% interval, or else the one end of that which is known.
 * @param {Lead} lead
 */
export function eloDifference(lead) {
  const [both, { elo_low: low, elo_high: high }] = [bounded(lead), lead];
  if (both) return `${signed(both.elo, 0)} ± ${count((both.high - both.low) / 2)} Elo`;
  if (low !== null && low > 0) return `at least ${signed(low, 0)} Elo`;
  return high !== null && high < 0
    ? `at most ${signed(high, 0)} Elo`
    : "too few games for a figure";
}

/**
 * An exact margin is a whole number, and an estimate has a decimal.
 * @param {ScoredMove} scored
 */
export const margin = (scored) => signed(scored.margin, scored.exact ? 0 : 1);

/**
 * @param {number} value
 * @param {string} noun
 */
export const plural = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {number} milliseconds Since 1970. */
export const dateAndTime = (milliseconds) =>
  new Date(milliseconds).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/**
 * `m:ss`, or `h:mm:ss`.
 * @type {Format}
 */
export function clock(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(
    Math.floor,
  );
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return hours > 0 ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

/**
 * A tick's label: `30s`, `5m`, `1h30m`.
 * @type {Format}
 */
export function duration(seconds) {
  const hours = Math.floor(seconds / 3600);
  const minutes = Math.floor((seconds / 60) % 60);
  const rest = Number((seconds % 60).toFixed(3));
  return (
    `${hours ? `${hours}h` : ""}${minutes ? `${minutes}m` : ""}${rest ? `${rest}s` : ""}` || "0"
  );
}

/** @param {Side} side */
export const sideName = (side) => (side === "black" ? "Black" : "White");

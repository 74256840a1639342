// What is shown, as the part of the URL after the #: `play?moves=f5d6&at=1`.

/** @typedef {Record<string, string | number | null | undefined>} Fields */

/** Browsers refuse to change the URL much more often. */
const INTERVAL_MS = 120;

/** @type {(() => void) | undefined} */
let pending;
let isResting = false;
/** The last address that the page took or wrote. */
let known = "";

export function readAddress() {
  const [, view, query] = location.hash.match(/^#([^?]*)(.*)/) ?? [];
  return { view, fields: new URLSearchParams(query) };
}

/** @typedef {ReturnType<typeof readAddress>} Address */

/** Whether the address has been changed from outside since the last call. */
export function takeAddress() {
  const isNew = location.href !== known;
  known = location.href;
  return isNew;
}

/**
 * @param {string} view
 * @param {Fields} fields Those without a value are left out.
 */
export function linkTo(view, fields) {
  const given = Object.entries(fields).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  return new URL(`#${view}${given.length > 0 ? "?" : ""}${query}`, location.href).href;
}

/**
 * Puts what a view shows in the address bar, unless that view has been left. A browser changes the
 * address some time before it tells of it, so one that has not been taken yet is left alone.
 * @param {string} view
 * @param {Fields} fields
 */
export function keepAddress(view, fields) {
  const [from, to] = [known, linkTo(view, fields)];
  pending = () => {
    if (location.href !== from || from === to || readAddress().view !== view) return;
    history.replaceState(null, "", to);
    known = location.href;
    isResting = true;
    setTimeout(() => {
      isResting = false;
      pending?.();
    }, INTERVAL_MS);
  };
  if (!isResting) pending();
}

/**
 * A field that counts something, unless it is missing or is no such number.
 * @param {URLSearchParams} fields
 * @param {string} key
 */
export function numberIn(fields, key) {
  const text = fields.get(key) ?? "";
  return /^\d{1,15}$/.test(text) ? Number(text) : undefined;
}

// Making and finding elements. Strings only ever become text nodes, never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

/**
 * Leaves equal text alone, so that it stays selected and is not announced again.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * Makes an element's children anew only if their data has changed. If one of its buttons had the
 * focus, the one in its place gets it.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => (Node | string)[]} children
 */
export function fill(element, data, children) {
  const source = JSON.stringify(data);
  if (sources.get(element) === source) return;
  sources.set(element, source);
  const buttons = () => [...element.querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button.matches(":focus"));
  element.replaceChildren(...children());
  buttons()[focused]?.focus({ preventScroll: true });
}

/**
 * Sets the values and labels of a menu, and its choice if it has that.
 * @param {HTMLSelectElement} menu
 * @param {[number | string, string][]} options
 * @param {number | string} chosen
 */
export function setOptions(menu, options, chosen) {
  fill(menu, options, () => options.map(([value, label]) => new Option(label, String(value))));
  const index = options.findIndex(([value]) => value === chosen);
  if (menu.selectedIndex !== index) menu.selectedIndex = index;
}

/**
 * Unlike `disabled`, this does not take the focus from a button that has just been used.
 * @param {HTMLButtonElement} button
 * @param {boolean} enabled
 */
export function setEnabled(button, enabled) {
  button.setAttribute("aria-disabled", String(!enabled));
}

/**
 * Gives a button its job, which it does while it is enabled.
 * @param {string} id
 * @param {() => void} job
 */
export function onClick(id, job) {
  const button = find(id, HTMLButtonElement);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") job();
  });
}

/**
 * An item of a list, which is one wide button.
 * @param {{ isCurrent?: boolean, onPick: () => void }} options
 * @param {Node[]} cells
 */
export function row({ isCurrent = false, onPick }, cells) {
  const button = make("button", { type: "button", "aria-current": String(isCurrent) }, ...cells);
  button.addEventListener("click", onPick);
  return make("li", {}, button);
}

// What a tab remembers over a reload. Without storage, it remembers nothing.

/**
 * @template {object} State
 * @param {string} name
 * @param {State} defaults
 * @param {boolean} isShared Whether a new tab begins as the last one was left.
 */
export function memory(name, defaults, isShared = false) {
  const key = `outflank-${name}:${location.pathname}`;
  const stores = () => (isShared ? [sessionStorage, localStorage] : [sessionStorage]);
  const state = { ...defaults };
  /** @param {Partial<State>} changes */
  const keep = (changes) => {
    Object.assign(state, changes);
    try {
      for (const store of stores()) store.setItem(key, JSON.stringify(state));
    } catch {}
  };
  try {
    const texts = stores().map((store) => store.getItem(key));
    Object.assign(state, JSON.parse(texts.find(Boolean) ?? "{}"));
    sessionStorage.setItem(key, JSON.stringify(state));
  } catch {}
  return { state, keep };
}

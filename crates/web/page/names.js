// Runs' names, for places where a long one does not fit.

/** A name of up to this many characters is left whole. */
const ROOM = 16;
/** A word, a number such as 0.01 or 1e-3, or both, with the separators after it. */
const WORD = /(\p{Lu}*\p{Ll}{1,16}|\p{L}{1,16})?(\d+(\.\d+)?(e-?\d+)?)?[^\p{L}\d]*/gu;

/** @param {string} word */
const bare = (word) => word.replace(/[^\p{L}\d]+$/u, "");

/**
 * A long name keeps every word that one of its like lacks, and the word in front of such a number.
 * @param {string[]} names
 */
export function shortNames(names) {
  const all = names.map((name) => name.match(WORD)?.filter(Boolean) ?? []);
  const short = all.map((own, index) => {
    const has = (/** @type {string[]} */ other, /** @type {string} */ word) =>
      other.some((one) => bare(one) === bare(word));
    const alike = all.filter((other) => 2 * own.filter((w) => has(other, w)).length > own.length);
    if (names[index].length <= ROOM || alike.length < 2) return names[index];
    const differs = own.map((word, at) =>
      alike.some((other) =>
        other.length === own.length ? bare(other[at]) !== bare(word) : !has(other, word),
      ),
    );
    const isKept = (/** @type {number} */ at) =>
      differs[at] ||
      (differs[at + 1] && /^\d/.test(own[at + 1])) ||
      (at === 0 && (alike.length < all.length || !differs.includes(true)));
    const kept = own.map((word, at) => (isKept(at) ? word : "…"));
    return kept.join("").replace(/[-_/., ]*…+/g, "…");
  });
  const isUnique = (/** @type {string} */ name) => short.indexOf(name) === short.lastIndexOf(name);
  return short.map((name, index) => (isUnique(name) ? name : names[index]));
}

/**
 * The entries of a menu of runs.
 * @param {Run[]} runs
 * @returns {[string, string][]}
 */
export const runOptions = (runs) =>
  shortNames(runs.map((run) => run.name)).map((name, index) => [runs[index].key, name]);

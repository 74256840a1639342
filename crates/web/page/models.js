// Finding a run or a model again, when the server may have been restarted with other runs.

/**
 * A run is known by its id, and among its copies by its name. Release 0.1.0 gave runs no id, and
 * 0.2.0's links have none.
 * @param {Run[]} runs
 * @param {RunChoice} choice
 */
export function findRun(runs, { run: name, runId }) {
  // A name grows by its folders when a namesake is served too.
  const isNamed = (/** @type {Run} */ run) =>
    `/${run.name}`.endsWith(`/${name}`) || name.endsWith(`/${run.name}`);
  const found = runs.filter((run) => (runId && run.id ? run.id === runId : isNamed(run)));
  return found.find((run) => run.name === name) ?? (found.length === 1 ? found[0] : undefined);
}

/** @type {(run: Run) => RunChoice} */
export const runChoice = (run) => ({ run: run.name, runId: run.id });

/**
 * The model that was chosen, or else one that takes its place, with a `notice` that says so. Its
 * `choice` leads to it for good, whichever checkpoint is the best later.
 * @param {ModelChoice} choice
 * @param {LiveOverviews} overviews
 * @returns {{ model: Model, choice: ModelChoice, name: string, notice: string }}
 */
export function resolve(choice, { runs, builtin, loaded }) {
  /** @type {(name: string, why: string) => { name: string, notice: string }} */
  const named = (name, why) => ({ name, notice: why && `${why}, so ${name} takes its place.` });
  const builtIn = (why = "") => ({
    model: { run: "builtin", checkpoint: 0 },
    choice: { run: builtin },
    ...named(builtin, why),
  });
  if (choice.run === builtin) return builtIn();
  const run = findRun(runs, choice);
  if (!run) return builtIn(whyGone(runs, choice));

  const wanted = choice.checkpoint ?? run.best;
  // Of two that are as near, the later.
  const distance = (/** @type {Checkpoint} */ { number }) => Math.abs(number - wanted - 0.1);
  const at = run.checkpoints.filter(({ kept, crc32 }) => kept || loaded.includes(crc32));
  const [nearest] = at.sort((a, b) => distance(a) - distance(b));
  if (!nearest) return builtIn(`${run.name} has no checkpoint`);
  const { number, crc32 } = nearest;
  const isSame = number === wanted && crc32 === (choice.crc32 ?? crc32);
  const why = isSame ? "" : `The ${choice.run}@${wanted} that was chosen is no longer kept`;
  return {
    model: { run: run.key, checkpoint: number, crc32 },
    choice: { ...runChoice(run), checkpoint: number, crc32 },
    ...named(`${run.name}@${number}`, why),
  };
}

/**
 * @param {Run[]} runs
 * @param {RunChoice} choice It is none of them.
 */
export function whyGone(runs, { run: name }) {
  const isReplaced = runs.some((run) => run.name === name);
  return isReplaced ? `${name} is now another run` : `This server has no run named ${name}`;
}

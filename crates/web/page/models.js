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
 * The same model for good: the best checkpoint becomes the one that is best now.
 * @param {ModelChoice} choice
 * @param {Run[]} runs
 * @returns {ModelChoice}
 */
export function pinned(choice, runs) {
  const run = findRun(runs, choice);
  const checkpoint = run?.checkpoints[choice.checkpoint ?? run.best];
  if (!run || !checkpoint) return choice;
  return { ...runChoice(run), checkpoint: checkpoint.number, crc32: checkpoint.crc32 };
}

/**
 * The model that was chosen, or else one that takes its place, with a `notice` that says so.
 * @param {ModelChoice} choice
 * @param {LiveOverviews} overviews
 * @returns {{ model: Model, name: string, notice: string }}
 */
export function resolve(choice, { runs, builtin, loaded }) {
  /** @type {(model: Model, name: string, why: string) => ReturnType<typeof resolve>} */
  const answer = (model, name, why) => ({
    model,
    name,
    notice: why && `${why}, so ${name} takes its place.`,
  });
  const builtIn = (why = "") => answer({ run: "builtin", checkpoint: 0 }, builtin, why);
  if (choice.run === builtin) return builtIn();
  const run = findRun(runs, choice);
  if (!run) return builtIn(whyGone(runs, choice));

  const wanted = choice.checkpoint ?? run.best;
  const distance = (/** @type {Checkpoint} */ { number }) => Math.abs(number - wanted - 0.1);
  const at = run.checkpoints.filter(({ kept, crc32 }) => kept || loaded.includes(crc32));
  const [nearest] = at.sort((a, b) => distance(a) - distance(b));
  if (!nearest) return builtIn(`${run.name} has no checkpoint`);
  const { number, crc32 } = nearest;
  const isSame = number === wanted && crc32 === (choice.crc32 ?? crc32);
  const why = isSame ? "" : `The ${choice.run}@${wanted} that was chosen is no longer kept`;
  return answer({ run: run.key, checkpoint: number, crc32 }, `${run.name}@${number}`, why);
}

/**
 * @param {Run[]} runs
 * @param {RunChoice} choice It is none of them.
 */
export function whyGone(runs, { run: name }) {
  const isReplaced = runs.some((run) => run.name === name);
  return isReplaced ? `${name} is now another run` : `This server has no run named ${name}`;
}

// The server's routes.

/** An error that reads as the server's own words. */
class Refusal extends Error {
  toString() {
    return this.message;
  }
}

/** How long an answer may take. A search takes up to 3 s and a match 15, and each may have to wait. */
const SECONDS = { overviews: 6, usual: 15, match: 45 };

/**
 * @param {string} path
 * @param {object} [body] A Blob is sent as it is, and anything else as JSON.
 * @param {number} seconds
 */
async function request(path, body, seconds = SECONDS.usual) {
  const signal = AbortSignal.timeout(1000 * seconds);
  const json = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const post = body && { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(`api/${path}`, { ...post, signal }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  if (signal.aborted) throw new Refusal(`the server has not answered in ${seconds} s`);
  if (!response) throw new Refusal("the server does not answer");
  throw new Refusal(answer?.error ?? `the answer was unreadable (HTTP ${response.status})`);
}

/** @param {string} run */
const modelPath = (run) => (run === "builtin" ? run : `runs/${run}`);

/** @returns {Promise<LiveOverviews>} */
export function fetchRuns() {
  return request("runs", undefined, SECONDS.overviews);
}

/**
 * @param {string} run Its key.
 * @param {number} count
 * @param {number} [from] Without it, the newest.
 * @returns {Promise<GameList>}
 */
export function fetchGameList(run, count, from) {
  return request(`runs/${run}/games?count=${count}${from === undefined ? "" : `&from=${from}`}`);
}

/**
 * @param {string} run Its key.
 * @param {number} number
 * @returns {Promise<Game>}
 */
export function fetchStoredGame(run, number) {
  return request(`runs/${run}/games/${number}`);
}

/**
 * @param {Place} place
 * @returns {Promise<Game>}
 */
export function fetchGame(place) {
  return request("game", place);
}

/**
 * @param {Blob} file
 * @returns {Promise<GameFile>}
 */
export function fetchGamesOf(file) {
  return request("file", file);
}

/**
 * @param {Model & { level: number, seed: number }} player
 * @param {Place} place
 * @returns {Promise<string>}
 */
export async function fetchMove({ run, checkpoint, level, seed }, place) {
  return (await request(`${modelPath(run)}/move`, { checkpoint, ...place, level, seed })).move;
}

/**
 * @param {Model} model
 * @param {Place} place
 * @returns {Promise<Analysis>}
 */
export function fetchAnalysis({ run, checkpoint }, place) {
  return request(`${modelPath(run)}/analysis`, { checkpoint, ...place, alphabeta: true });
}

/**
 * @param {Model[]} models
 * @param {number} seed
 * @returns {Promise<DuelResult>}
 */
export function fetchDuel(models, seed) {
  const [runs, checkpoints] = [models.map((one) => one.run), models.map((one) => one.checkpoint)];
  return request("match", { runs, checkpoints, seed }, SECONDS.match);
}

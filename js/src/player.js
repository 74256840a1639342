/** @import { ChooseOptions, Game, Hint, Move, SearchOptions } from "../outflank.js" */
/** @import { Player as Declared } from "../outflank.js" */
/** @import { Effort } from "./library.js" */

import { read } from "./host.js";
import { LIMITS } from "./library.js";
import { WorkerQueue } from "./queue.js";

/** @implements {Declared} */
export class Player {
  #queue;

  /** @param {ArrayBuffer | ArrayBufferView} model */
  constructor(model) {
    if (!(ArrayBuffer.isView(model) || model instanceof ArrayBuffer)) {
      throw new TypeError("a model is bytes: for a URL or a path, call Player.load");
    }
    const bytes = ArrayBuffer.isView(model)
      ? new Uint8Array(model.buffer, model.byteOffset, model.byteLength)
      : new Uint8Array(model);
    this.#queue = new WorkerQueue(bytes.slice());
    // Keeps frameworks such as Vue from wrapping it in a proxy, which private fields do not allow.
    Object.freeze(this);
  }

  static builtin() {
    return Player.load(new URL("../dist/builtin.safetensors", import.meta.url));
  }

  /** @param {ArrayBuffer | ArrayBufferView | URL | string} model */
  static async load(model) {
    const isPlace = typeof model === "string" || model instanceof URL;
    const player = new Player(isPlace ? await read(model) : model);
    await player.#queue.ask({}).catch((error) => {
      player.close();
      throw error;
    });
    return player;
  }

  /**
   * @param {Game} game
   * @param {number | ChooseOptions} options
   * @param {number | bigint} [seed]
   * @returns {Promise<Move>}
   */
  async choose(game, options = {}, seed = Math.floor(Math.random() * 2 ** 32)) {
    const all = typeof options === "object" ? options : { level: options };
    const { signal, seed: chosen = seed, ...limits } = all;
    const values = [record(game), effort(limits), BigInt(chosen)];
    return this.#queue.ask({ call: "choose", values }, signal);
  }

  /**
   * @param {Game} game
   * @param {SearchOptions} options
   * @returns {Promise<Hint[]>}
   */
  async hints(game, options = {}) {
    if (typeof options !== "object") throw new TypeError("options are like { nodes: 1000 }");
    const { signal, ...limits } = options;
    return this.#queue.ask({ call: "hints", values: [record(game), effort(limits)] }, signal);
  }

  close() {
    this.#queue.cancelAll(new DOMException("the player was closed", "AbortError"));
  }
}

/** @param {Game} game */
function record(game) {
  if (typeof game?.position !== "string") throw new TypeError("the first argument must be a Game");
  return { start: game.position };
}

/**
 * @param {{ level?: number, nodes?: number, ms?: number }} limits
 * @returns {Effort}
 */
function effort(limits) {
  const [first, second] = Object.entries(limits).filter(([, amount]) => amount !== undefined);
  const unknown = Object.keys(limits).find((name) => !["level", "nodes", "ms"].includes(name));
  if (unknown) throw new TypeError(`there is no option ${unknown}: give level, nodes or ms`);
  if (second) throw new TypeError(`give ${first[0]} or ${second[0]}, not both`);
  const [name, amount] = first ?? ["quick", 0];
  return [LIMITS[/** @type {keyof typeof LIMITS} */ (name)], Number(amount)];
}

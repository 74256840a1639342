// The calls of outflank.h, on an instance of its WebAssembly build.

/** @import { Color, Hint, Move } from "../outflank.js" */
/** @typedef {{ start?: string, moves?: string }} Record A game, as outflank_game_new takes it. */
/** @typedef {[limit: number, amount: number]} Effort */

/** The header's OutflankLimit. */
export const LIMITS = { quick: 0, level: 1, nodes: 2, ms: 3 };

const PASS = 64;
const CAPACITY = 128;
const SCORE_BYTES = 136;

export class Library {
  /** @type {any} */
  #c;
  /** Where a call writes its result, and the number of its items. */
  #out;
  #count;
  #model = 0;

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const host = { now: () => performance.now() };
    return new Library(await WebAssembly.instantiate(module, { host }));
  }

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#c = instance.exports;
    this.#out = this.#c.outflank_allocate((CAPACITY * SCORE_BYTES) / 8);
    this.#count = this.#c.outflank_allocate(1);
  }

  /**
   * All that a game shows.
   * @param {Record} record
   * @param {Move[]} next Moves to play first, among which no pass may be left out.
   */
  describe(record, ...next) {
    const [c, out] = [this.#c, this.#out];
    return this.#withGame(record, (game) => {
      for (const move of next) this.#check(c.outflank_game_play(game, this.#parse(move)));
      this.#check(c.outflank_game_moves(game, out, CAPACITY, this.#count));
      const moves = this.#names(out, this.#word(this.#count));
      this.#check(c.outflank_game_position(game, out, CAPACITY));
      const position = this.#text(out);
      this.#check(c.outflank_game_transcript(game, out, CAPACITY));
      const transcript = this.#text(out);

      this.#check(c.outflank_game_state(game, out));
      const state = new DataView(c.memory.buffer, out);
      const [blackToMove, mustPass, isOver] = this.#bytes(out + 28, 3);
      /** @type {Color} */
      const turn = blackToMove ? "black" : "white";
      const legalMoves = this.#squares(
        mustPass ? 1n << BigInt(PASS) : state.getBigUint64(16, true),
      );
      const result = isOver ? state.getInt32(24, true) : undefined;
      return { moves, position, transcript, turn, legalMoves, result };
    });
  }

  /**
   * @param {Record} record
   * @param {Move} move
   */
  flips(record, move) {
    return this.#withGame(record, (game) => {
      this.#check(this.#c.outflank_game_flips(game, this.#parse(move), this.#out));
      return this.#squares(new DataView(this.#c.memory.buffer).getBigUint64(this.#out, true));
    });
  }

  /** @param {Uint8Array} model The one that this instance searches with. */
  load(model) {
    this.#withBytes(model, (bytes) =>
      this.#check(this.#c.outflank_model_load(bytes, model.length, this.#out)),
    );
    this.#model = this.#word(this.#out);
  }

  /**
   * @param {Record} record
   * @param {Effort} effort
   * @param {bigint} seed
   */
  choose(record, effort, seed) {
    return this.#withGame(record, (game) => {
      this.#check(this.#c.outflank_choose(this.#model, game, ...effort, seed, 0, this.#out));
      return this.#names(this.#out, 1)[0];
    });
  }

  /**
   * @param {Record} record
   * @param {Effort} effort
   * @returns {Hint[]}
   */
  hints(record, effort) {
    const scores = [this.#out, CAPACITY, this.#count];
    this.#withGame(record, (game) =>
      this.#check(this.#c.outflank_score_moves(this.#model, game, ...effort, 0, ...scores)),
    );
    return Array.from({ length: this.#word(this.#count) }, (_, index) => {
      const score = this.#out + index * SCORE_BYTES;
      const margin = new DataView(this.#c.memory.buffer).getFloat32(score, true);
      const [move, exact, length] = this.#bytes(score + 4, 3);
      const line = this.#names(score + 7, length);
      return { move: this.#name(move), margin, exact: exact === 1, line };
    });
  }

  /**
   * A game lives for one call, so that JavaScript has nothing to free.
   * @template T
   * @param {Record} record
   * @param {(game: number) => T} use
   */
  #withGame({ start, moves }, use) {
    this.#withText(start, (position) =>
      this.#withText(moves, (text) =>
        this.#check(this.#c.outflank_game_new(position, text, this.#out)),
      ),
    );
    const game = this.#word(this.#out);
    try {
      return use(game);
    } finally {
      this.#c.outflank_game_free(game);
    }
  }

  /**
   * @param {string | undefined} text
   * @param {(pointer: number) => void} use
   */
  #withText(text, use) {
    if (text === undefined) use(0);
    // To C, a zero would hide the rest of the text.
    else this.#withBytes(new TextEncoder().encode(text.replaceAll("\0", "␀")), use);
  }

  /**
   * Lends C a copy of the bytes, with a zero after them.
   * @param {Uint8Array} bytes
   * @param {(pointer: number) => void} use
   */
  #withBytes(bytes, use) {
    const words = Math.floor(bytes.length / 8) + 1;
    const pointer = this.#c.outflank_allocate(words);
    try {
      this.#bytes(pointer, bytes.length).set(bytes);
      use(pointer);
    } finally {
      this.#c.outflank_release(pointer, words);
    }
  }

  /** @param {number} status */
  #check(status) {
    if (status !== 0) throw new Error(this.#text(this.#c.outflank_last_error()));
  }

  /** @param {Move} move */
  #parse(move) {
    this.#withText(String(move), (name) =>
      this.#check(this.#c.outflank_move_parse(name, this.#out)),
    );
    return this.#bytes(this.#out, 1)[0];
  }

  /** @param {number} move */
  #name(move) {
    return this.#text(this.#c.outflank_move_name(move));
  }

  /**
   * @param {number} pointer
   * @param {number} length
   */
  #names(pointer, length) {
    return Array.from(this.#bytes(pointer, length), (move) => this.#name(move));
  }

  /** @param {bigint} set */
  #squares(set) {
    const bits = [...set.toString(2)].reverse();
    return bits.flatMap((bit, square) => (bit === "1" ? [this.#name(square)] : []));
  }

  /** @param {number} pointer */
  #text(pointer) {
    const bytes = this.#bytes(pointer);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @param {number} pointer */
  #word(pointer) {
    return new DataView(this.#c.memory.buffer).getUint32(pointer, true);
  }

  /**
   * A view that lasts until the next call that allocates.
   * @param {number} pointer
   * @param {number} [length]
   */
  #bytes(pointer, length) {
    return new Uint8Array(this.#c.memory.buffer, pointer, length);
  }
}

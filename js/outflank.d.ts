/** A square from `"a1"` (top left) to `"h8"`, or `"pass"`. Either case is read. */
export type Move = string;

export type Color = "black" | "white";

/** A starting position and the moves played from it. Bad input throws, and changes nothing. */
export class Game {
  /** A game at the standard start. */
  constructor();
  /** A game after moves such as `"f5d6c3"` or `["f5", "d6"]`. Passes may be left out. */
  static fromMoves(moves: string | readonly Move[]): Game;
  /** A game from a position, written as `position` is, after any moves. */
  static fromPosition(position: string, moves?: string | readonly Move[]): Game;

  /** Plays a move. A forced pass is a move like any other, and has to be played. */
  play(move: Move): void;
  /** Takes back the last move, which may be a pass, and returns it. At the start there is none. */
  undo(): Move | undefined;
  /** The squares whose discs a legal move would flip. */
  flips(move: Move): Move[];

  /** The squares that can be played: only `"pass"` if that is forced, and none at the end. */
  get legalMoves(): Move[];
  /** The side to move. */
  get turn(): Color;
  /** The 64 cells from a1 to h8 (`X` black, `O` white, `-` empty), a space and the side to move. */
  get position(): string;
  /** Black's final margin, with the empty squares going to the winner, once the game is over. */
  get result(): number | undefined;
  /** The moves so far, passes included. */
  get moves(): Move[];
  /** The squares played, run together without passes: `"f5d6c3"`. */
  get transcript(): string;
}

/** Give `nodes` or `ms`. With neither, it is a quick search that is exact from 16 empty squares. */
export interface SearchOptions {
  /** Nodes of alpha-beta, or simulations for a ResNet. The result repeats exactly. */
  nodes?: number;
  /** Milliseconds of search. */
  ms?: number;
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface ChooseOptions extends SearchOptions {
  /** From 1 to 10, such as 2.5, in place of `nodes` or `ms`. */
  level?: number;
  /** With a seed, a level repeats its moves. By default they vary. */
  seed?: number | bigint;
}

/** A move, and what comes of it. */
export interface Hint {
  move: Move;
  /** The final margin of the side that plays it, in discs. */
  margin: number;
  /** Whether that is the result of perfect play, and not an estimate. */
  exact: boolean;
  /** The play that is expected, starting with the move itself. */
  line: Move[];
}

/** A trained network in a worker of its own, which answers calls in turn. */
export class Player {
  /** From the bytes of an exported `.safetensors` file. If they are bad, its calls reject. */
  constructor(model: ArrayBuffer | ArrayBufferView);
  /** The built-in model, which is 2.4 MB and is not fetched before this call. */
  static builtin(): Promise<Player>;
  /** An exported model, checked: its bytes, its URL, or in Node its path. */
  static load(model: ArrayBuffer | ArrayBufferView | URL | string): Promise<Player>;

  /** A move for the game as it is at the call. It is not played. */
  choose(game: Game, level: number, seed?: number | bigint): Promise<Move>;
  choose(game: Game, options?: ChooseOptions): Promise<Move>;
  /** Every legal move with its score, the best first. */
  hints(game: Game, options?: SearchOptions): Promise<Hint[]>;
  /** Cancels all its calls, and frees its worker until the next. Node exits without this too. */
  close(): void;
}

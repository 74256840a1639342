// The server's JSON, as docs/watching.md describes it.

type Side = "black" | "white";

interface Moment {
  games: number;
  seconds: number;
}

interface TrainingPoint extends Moment {
  margin_error: number | null;
  policy_loss: number | null;
  wdl_loss: number | null;
  variety: number | null;
  rate_share: number | null;
  window_games: number;
  games_per_s: number | null;
  simulations_per_s: number | null;
}

interface Checkpoint extends Moment {
  number: number;
  elo: number | null;
  elo_low: number | null;
  elo_high: number | null;
  gain: number | null;
  gain_low: number | null;
  gain_high: number | null;
  baselines: Record<string, number>;
  kept: boolean;
}

interface GameRange {
  start: number;
  end: number;
}

interface Run extends Moment {
  name: string;
  finished: boolean;
  written_at: number | null;
  best: number;
  stored_games: GameRange;
  config: Record<string, string>;
  checkpoints: Checkpoint[];
  training: TrainingPoint[];
  problems: string[];
}

interface Position {
  board: string;
  black: number;
  white: number;
  turn: Side | null;
  legal: string[];
  last: string | null;
  flipped: string[];
  passed: Side | null;
  black_margin: number | null;
  search?: { margin: number; policy: Record<string, number> };
}

interface Game {
  transcript: string;
  positions: Position[];
}

interface GameList {
  stored_games: GameRange;
  games: { number: number; transcript: string; black: number; white: number }[];
  problems: string[];
}

interface ScoredMove {
  move: string;
  margin: number;
  exact: boolean;
  line: string[];
}

interface Analysis {
  checkpoint: number;
  turn: Side;
  simulations: number;
  moves: ScoredMove[];
}

/** A checkpoint of one of the runs. */
interface Model {
  run: number;
  checkpoint: number;
}

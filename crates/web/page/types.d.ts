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

/** A difference in Elo, and its 95% interval. What the games do not bound is null. */
interface Lead {
  elo: number | null;
  elo_low: number | null;
  elo_high: number | null;
}

/** What the solved suite says of a checkpoint. */
type SuiteFigure = "disc_loss" | "best_move_rate" | "value_error";

/** Each figure and its 95% interval. They are missing until the checkpoint has been measured. */
type Accuracy = Partial<Record<`${SuiteFigure}${"" | "_low" | "_high"}`, number>>;

interface Checkpoint extends Moment, Accuracy {
  number: number;
  elo: number | null;
  elo_low: number | null;
  elo_high: number | null;
  gain: number | null;
  gain_low: number | null;
  gain_high: number | null;
  /** Its lead over checkpoint `from`, which had about half as many games. */
  doubling: (Lead & { from: number }) | null;
  /** Its lead over the run's latest rated checkpoint. */
  over_latest: Lead | null;
  baselines: Record<string, number>;
  kept: boolean;
  /** Of its file. A resumed run may make another checkpoint of the same number. */
  crc32: number;
}

interface GameRange {
  start: number;
  end: number;
}

interface RunHistory {
  /** Whether its start is on record. */
  known: boolean;
  parent: { model: string | null; games: number; distillation?: { games: number } } | null;
  sources: { name: string; games: number }[];
  /** Whether games from a file are behind it. */
  outside_games: boolean;
  changes: { games: number; key: string; old: string; new: string }[];
}

interface Run extends Moment {
  name: string;
  /** It stays when the run is moved or copied. Release 0.1.0 gave none. */
  id: string | null;
  /** Routes take it in place of the run's number, and it never leads to another run. */
  key: string;
  trend: "still_gaining" | "levelled_off" | "too_few_games";
  finished: boolean;
  /** Whether a trainer has it, if its file system can tell. */
  running: boolean | null;
  written_at: number | null;
  best: number;
  stored_games: GameRange;
  config: Record<string, string>;
  history: RunHistory;
  checkpoints: Checkpoint[];
  training: TrainingPoint[];
  problems: string[];
}

/** Finished runs that differ only in their seeds. */
interface Group {
  /** What sets it apart from the other groups, if there are any. */
  name: string;
  /** The numbers of its runs. */
  runs: number[];
  /** Their mean, lowest and highest, by a figure's key, `doubling` or `baselines/NAME`. */
  curves: Record<string, (Moment & { value: number; low: number; high: number })[]>;
}

interface Overviews {
  runs: Run[];
  groups: Group[];
  /** The server's clock, in seconds since 1970, as `written_at` is. */
  now: number;
}

/** What the server says, as opposed to a report. */
interface LiveOverviews extends Overviews {
  /** The name of the built-in model. */
  builtin: string;
  /** The `crc32` of each checkpoint in its memory, which it can play even if the file is gone. */
  loaded: number[];
}

/** The position after some moves, from a board or else from the standard start. */
interface Place {
  board: string | null;
  moves: string;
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

interface FileGame {
  number: number;
  board: string | null;
  transcript: string;
  black: string | null;
  white: string | null;
  date: string | null;
  event: string | null;
  /** Black's discs and White's, if it is finished. */
  score: string | null;
  /** What is amiss with its record, in sentences. */
  remark: string;
}

interface GameFile {
  games: FileGame[];
  problems: string[];
}

interface ScoredMove {
  move: string;
  margin: number;
  exact: boolean;
  win_chance: number;
  /** Whether it is worse than the best by more than the search's error. */
  mistake: boolean;
  line: string[];
}

interface Analysis {
  checkpoint: number;
  turn: Side;
  simulations: number;
  depth: number;
  moves: ScoredMove[];
}

/** From the first run's side. */
interface DuelResult extends Lead {
  checkpoints: [number, number];
  simulations: number;
  wins: number;
  draws: number;
  losses: number;
}

/** A checkpoint of the run with this key, or "builtin". */
interface Model {
  run: string;
  checkpoint: number;
  crc32?: number;
}

// What the browser's storage holds.

/** A run as it is known when the server is started again, perhaps with others. */
interface RunChoice {
  /** Its name, or that of the built-in model. */
  run: string;
  runId?: string | null;
}

interface ModelChoice extends RunChoice {
  /** Without it, the best. */
  checkpoint?: number;
  crc32?: number;
}

/** The side that the person plays. */
type Person = Side | "both";

interface Settings extends ModelChoice {
  level: number;
  person: Person;
}

type Names = Record<Side, string>;

/** The moves from a game's start to one of its ends, and who played them. */
interface Line {
  moves: string;
  names: Names;
}

interface SavedGame {
  id: string;
  board: string | null;
  /** The main line first. */
  lines: Line[];
  /** The line that is shown, and the position in it. */
  line: number;
  index: number;
  seed: number;
  settings: Settings;
  /** Whether the person played it, and did not only look at it. */
  isOwn: boolean;
  remark: string;
  startedAt: number;
  shownAt: number;
}

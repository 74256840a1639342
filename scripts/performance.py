#!/usr/bin/env python3
"""Measure strength against training time, as docs/performance.md shows it.

    scripts/performance.py --engine 'nboard,depth={depth},cwd=DIR:./ntest x'

Trains each config with each seed, plays it against the engine, prints a Markdown table, and
plots the checkpoints of each config's first seed. Finished runs are not trained again. The plot
needs matplotlib.
"""

import argparse
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt


@dataclass(frozen=True)
class Row:
    config: str
    seeds: tuple[int, ...]
    player: str
    depth: int


ROWS = (
    Row("quick", (1, 2, 3), "sims=1000,exact=12", 6),
    Row("standard", (1, 2, 3), "sims=1000,exact=14", 8),
    Row("long", (1,), "sims=10000,exact=18", 14),
    # About as much time a game as NTest takes at this depth.
    Row("long", (1,), "sims=9000,exact=18", 12),
)
# The plot holds the player and the opponent fixed, so that only the training varies.
PLOT_PLAYER, PLOT_DEPTH = "sims=1000,exact=12", 6
# Each point of the plot has had at least this many times the training of the one before.
PLOT_STEP = 2.0


@dataclass(frozen=True)
class Bench:
    program: str
    engine: str
    runs: Path
    games: int
    openings: Path | None

    def outflank(self, *arguments: str) -> Any:
        command = [self.program, *arguments, "--json"]
        return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)

    def train(self, config: str, seed: int) -> str:
        run = str(self.runs / f"{config}-seed{seed}")
        command = [self.program, "train", config, f"--seed={seed}", "--threads=2", f"--run={run}"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return run

    def match(self, player: str, depth: int) -> Any:
        opponent = self.engine.replace("{depth}", str(depth))
        terms = [f"--vs={opponent}", f"--games={self.games}"]
        if self.openings:
            terms.append(f"--openings={self.openings}")
        return self.outflank("eval", player, *terms)["matches"][0]


def print_table(bench: Bench, rows: list[Row]) -> None:
    print("| Training | Player | Depth | By seed | Pooled |\n|---|---|---|---|---|")
    for row in rows:
        runs = [bench.train(row.config, seed) for seed in row.seeds]
        scores = [bench.match(f"{run},{row.player}", row.depth)["score"] for run in runs]
        each = ", ".join(f"{score:.1%}" for score in scores)
        pooled = sum(scores) / len(scores)
        print(f"| `{row.config}` | `{row.player}` | {row.depth} | {each} | {pooled:.1%} |")


def spaced_checkpoints(info: Any) -> list[Any]:
    """The last checkpoint, and earlier ones that are evenly spaced on a log scale."""
    chosen: list[Any] = []
    for point in reversed(info["checkpoints"][1:]):
        spaced = not chosen or PLOT_STEP * point["seconds"] <= chosen[0]["seconds"]
        if spaced and point["number"] in info["kept_checkpoints"]:
            chosen.insert(0, point)
    return chosen


def plot(bench: Bench, rows: list[Row], out: Path) -> None:
    plt.rcParams["svg.fonttype"] = "none"
    figure, axes = plt.subplots(figsize=(7, 3.8), layout="constrained")
    for row in {row.config: row for row in rows}.values():
        run = bench.train(row.config, row.seeds[0])
        points = [
            (point["seconds"], bench.match(f"{run}@{point['number']},{PLOT_PLAYER}", PLOT_DEPTH))
            for point in spaced_checkpoints(bench.outflank("info", run))
        ]
        # A match without a win, or without a loss, has no finite Elo.
        points = [(seconds, match) for seconds, match in points if match["elo"] is not None]
        times = [seconds for seconds, _ in points]
        elo, low, high = ([m[key] for _, m in points] for key in ("elo", "elo_low", "elo_high"))
        axes.plot(times, elo, marker="o", label=row.config)
        axes.fill_between(times, low, high, alpha=0.15)
    axes.axhline(0, color="grey", linewidth=1)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_xlabel("Seconds of training on two threads")
    axes.set_ylabel(f"Elo against depth {PLOT_DEPTH}, 95% interval")
    axes.grid(alpha=0.3, which="both")
    axes.legend()
    figure.savefig(out, metadata={"Date": None, "Creator": None})


def main() -> None:
    configs = list(dict.fromkeys(row.config for row in ROWS))
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--engine", required=True, help="a player, with {depth} for its depth")
    parser.add_argument("--program", default="target/release/outflank")
    parser.add_argument("--runs", type=Path, default=Path("runs"))
    parser.add_argument("--configs", nargs="+", choices=configs, default=configs)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--openings", type=Path)
    parser.add_argument("--plot", type=Path, default=Path("docs/strength.svg"))
    parser.add_argument("--only", choices=["table", "plot"])
    options = parser.parse_args()

    bench = Bench(options.program, options.engine, options.runs, options.games, options.openings)
    rows = [row for row in ROWS if row.config in options.configs]
    try:
        if options.only != "plot":
            print_table(bench, rows)
        if options.only != "table":
            plot(bench, rows, options.plot)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Plot strength and disc loss against training time, beside outside engines.

    scripts/performance.py runs/quick runs/long --engine 'gtp,name=GRhino 3:gtp-rhino -l 3 -b 0'

Checkpoints of the runs and the engines are put on one Elo scale by `outflank rate`, with the first
engine at 0. Give each engine a name. The games are saved, so a second call plays only new matches.
"""

import argparse
import json
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

# Each point has had at least this many times the training of the one before.
STEP = 2.5
TICKS = {10: "10 s", 30: "30 s", 120: "2 min", 600: "10 min", 3600: "1 h", 14400: "4 h"}


@dataclass(frozen=True)
class Point:
    run: Path
    checkpoint: Any

    @property
    def name(self) -> str:
        return f"{self.run.name}-{self.checkpoint['number']}"

    @property
    def seconds(self) -> float:
        return float(self.checkpoint["seconds"])


def outflank(options: argparse.Namespace, *arguments: str) -> Any:
    command = [options.program, *arguments, "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def spaced_points(options: argparse.Namespace, run: Path) -> list[Point]:
    """The last checkpoint, and earlier ones that are evenly spaced on a log scale."""
    info = outflank(options, "info", str(run))
    chosen: list[Point] = []
    for checkpoint in reversed(info["checkpoints"][1:]):
        spaced = not chosen or STEP * checkpoint["seconds"] <= chosen[0].seconds
        if spaced and checkpoint["number"] in info["kept_checkpoints"]:
            chosen.insert(0, Point(run, checkpoint))
    return chosen


def rate(options: argparse.Namespace, points: list[Point]) -> list[Any]:
    """`rate` pairs neighbours, so the engines are spread evenly among the checkpoints."""
    players = [
        f"{point.run}@{point.checkpoint['number']},nodes={options.nodes},name={point.name}"
        for point in sorted(points, key=lambda point: point.seconds)
    ]
    gap = math.ceil(len(players) / len(options.engine)) + 1
    for place, engine in enumerate(options.engine):
        players.insert(place * gap, engine)
    terms = [f"--games={options.games}", f"--save={options.save}"]
    terms += [f"--openings={options.openings}"] if options.openings else []
    return list(outflank(options, "rate", *players, *terms)["players"])


def draw(axes: Axes, points: list[Point], rows: list[Any], key: str) -> None:
    middle, low, high = ([row[key + end] for row in rows] for end in ("", "_low", "_high"))
    times = [point.seconds for point in points]
    axes.plot(times, middle, marker="o", markersize=4, label=points[0].run.name)
    axes.fill_between(times, low, high, alpha=0.15)


def plot(options: argparse.Namespace, curves: list[list[Point]], ratings: list[Any]) -> None:
    plt.rcParams["svg.fonttype"] = "none"
    figure, (strength, loss) = plt.subplots(
        1, 2, figsize=(9, 3.4), layout="constrained", width_ratios=(3, 2)
    )
    unplotted = {rating["name"]: rating for rating in ratings}
    for points in curves:
        draw(strength, points, [unplotted.pop(point.name) for point in points], "elo")
        draw(loss, points, [point.checkpoint for point in points], "disc_loss")
    for name, engine in unplotted.items():
        strength.axhline(engine["elo"], color="grey", linewidth=0.8, linestyle="--")
        beside = strength.get_yaxis_transform()
        strength.text(1.01, engine["elo"], name, transform=beside, va="center", fontsize=9)
    for axes in (strength, loss):
        axes.set_xscale("log")
        first, last = axes.get_xlim()
        ticks = {seconds: label for seconds, label in TICKS.items() if first <= seconds <= last}
        axes.set_xticks(list(ticks), list(ticks.values()))
        axes.minorticks_off()
        axes.set_xlabel("Training time on two cores")
    strength.set_ylabel(f"Elo, at {options.nodes:,} nodes a move")
    loss.set_ylabel("Disc loss on the solved suite")
    loss.legend()
    figure.savefig(options.plot, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("runs", nargs="+", type=Path)
    parser.add_argument("--engine", action="append", required=True, help="the weakest first")
    parser.add_argument("--program", default="outflank")
    parser.add_argument("--nodes", type=int, default=5000)
    parser.add_argument("--games", type=int, default=100, help="of each match")
    parser.add_argument("--openings", type=Path)
    parser.add_argument("--save", type=Path, default=Path("runs/performance.ggf"))
    parser.add_argument("--plot", type=Path, default=Path("docs/strength.svg"))
    options = parser.parse_args()
    try:
        curves = [spaced_points(options, run) for run in options.runs]
        ratings = rate(options, [point for points in curves for point in points])
        for rating in ratings:
            print(*(rating[key] for key in ("name", "elo", "elo_low", "elo_high")), sep="\t")
        plot(options, curves, ratings)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()

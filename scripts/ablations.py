#!/usr/bin/env python3
"""Measure what each training technique is worth, by switching it off.

Trains `quick` with and without it, with several seeds, and prints a Markdown table of what
`outflank compare` makes of them. The budget is in games, so the table repeats on any machine with
this type of CPU, however busy. Finished runs are not trained again.
"""

import argparse
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SWITCHES = {
    "A policy target that forgets its prior": "selfplay.prior_weight=1",
    "TD(λ), not the game's end alone": "replay.lambda=1",
    "Falling learning rates": "learning.decay_from=1",
    "Random openings": "selfplay.opening_moves=0",
    "Solved leaves": "selfplay.solve_empties=0",
    "A replay buffer": "replay.window_share=0",
    "Exact targets near the end": "selfplay.exact_empties=0",
    "Short steps for rare rows": "learning.table_epsilon=1e-12",
    "A focus on close positions": "learning.focus=0",
}


def train(options: argparse.Namespace, settings: list[str]) -> list[str]:
    """One run for each seed."""

    def one(seed: int) -> str:
        run = str(options.runs / "-".join([f"ablation-{options.games}-seed{seed}", *settings]))
        flags = [f"--seed={seed}", f"--games={options.games}", "--threads=1", f"--run={run}"]
        flags += [f"--set={setting}" for setting in settings]
        command = [options.program, "train", "quick", *flags]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return run

    with ThreadPoolExecutor() as pool:
        return list(pool.map(one, range(1, options.seeds + 1)))


def print_table(options: argparse.Namespace) -> None:
    base = train(options, [])
    print("| Technique | Switched off by | Elo | 95% over seeds |\n|---|---|--:|--:|")
    for technique, setting in SWITCHES.items():
        groups = [*train(options, [setting]), "--vs", *base]
        command = [options.program, "compare", *groups, "--games=100", "--json"]
        result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        elo, low, high = (
            "unbounded" if result[key] is None else f"{result[key]:+.0f}"
            for key in ("elo", "elo_low", "elo_high")
        )
        print(f"| {technique} | `{setting}` | {elo} | {low} to {high} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--program", default="target/release/outflank")
    parser.add_argument("--runs", type=Path, default=Path("runs"))
    parser.add_argument("--games", type=int, default=12_000, help="of training, a run")
    parser.add_argument("--seeds", type=int, default=4)
    options = parser.parse_args()
    try:
        print_table(options)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"error: {error}\n")


if __name__ == "__main__":
    main()

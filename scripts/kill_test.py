#!/usr/bin/env python3
"""Kill a trainer at random moments, and check that it ends as an unbroken run does.

After every kill the run must verify and have lost no stored game, and the next start must go on
from the newest snapshot. When a run finishes it is compared, and another begins.
"""

import argparse
import json
import random
import re
import shutil
import struct
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

# Snapshots come so often that many kills fall inside one.
CONFIG = ["smoke", "--set", "storage.snapshot_seconds=0.1"]
THREADS = [1, 2, 5]
RESUMING = re.compile(r"Resuming at (\d+) games, with (\d+) stored")


def require(condition: bool, problem: str) -> None:
    if not condition:
        sys.exit(f"failed: {problem}")


@dataclass
class Run:
    program: str
    folder: Path

    def train(self, threads: int, seconds: float | None) -> tuple[bool, str]:
        """Train, and kill -9 after `seconds`. Returns whether it finished, and what it said."""
        command = [self.program, "train", *CONFIG, "--run", str(self.folder)]
        with subprocess.Popen(
            [*command, "--threads", str(threads)],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        ) as trainer:
            try:
                _, said = trainer.communicate(timeout=seconds)
            except subprocess.TimeoutExpired:
                trainer.kill()
                _, said = trainer.communicate()
        require(trainer.returncode in (0, -9) and "warning" not in said, said)
        return trainer.returncode == 0, said

    def call(self, *arguments: str) -> None:
        result = subprocess.run(
            [self.program, *arguments], capture_output=True, text=True, check=False
        )
        require(result.returncode == 0, result.stdout + result.stderr)

    def saved(self) -> tuple[int, int]:
        """The games of the newest snapshot, and the games in whole frames of the shards."""
        snapshots = [int(path.stem) for path in self.folder.glob("snapshots/*.snapshot")]
        stored = 0
        for shard in sorted(self.folder.glob("games/*.shard")):
            data, at = shard.read_bytes(), 16
            while at + 12 <= len(data):
                payload = at + 12
                at = payload + struct.unpack_from("<I", data, at)[0]
                if at <= len(data):
                    stored = sum(struct.unpack_from("<QQ", data, payload))
        return max(snapshots, default=0), stored

    def outcome(self) -> list[object]:
        """The exported best and latest, the shards, and the metrics without their times."""
        self.call("verify", str(self.folder))
        outcome: list[object] = []
        out = self.folder.with_name("export.safetensors")
        for which in ("best", "latest"):
            self.call("export", f"{self.folder}@{which}", "--out", str(out))
            outcome.append(out.read_bytes())
        outcome += [shard.read_bytes() for shard in sorted(self.folder.glob("games/*.shard"))]
        for line in (self.folder / "metrics.jsonl").read_text().splitlines():
            outcome.append(json.loads(line) | {"seconds": None, "crc32": None})
        return outcome


def kill_until_finished(run: Run, rng: random.Random, kills: int, longest: float) -> Counter[str]:
    """Train one run to its end, with at most `kills` kills on the way."""
    counts: Counter[str] = Counter()
    while True:
        before, halves = run.saved(), set(run.folder.glob("*/*.tmp"))
        delay = rng.uniform(0, longest) if counts["kills"] < kills else None
        finished, said = run.train(rng.choice(THREADS), delay)
        if resumed := RESUMING.search(re.sub(r"(?<=\d),(?=\d)", "", said)):
            require(tuple(map(int, resumed.groups())) == before, f"{before} was saved: {said}")
            counts["resumes, each from the newest snapshot with every stored game"] += 1
        after = run.saved()
        require(after[0] >= before[0] and after[1] >= before[1], f"{before} became {after}")
        if finished:
            return counts
        counts["kills"] += 1
        for half in set(run.folder.glob("*/*.tmp")) - halves:
            counts[f"kills inside a write to {half.parent.name}/"] += 1
        if (run.folder / "run.json").exists():
            run.call("verify", str(run.folder))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="target/release/outflank")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--longest", type=float, default=0.8, help="seconds before a kill, at most")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    rng = random.Random(args.seed)
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        run = Run(args.program, Path(scratch, "run"))
        run.train(threads=1, seconds=None)
        unbroken = run.outcome()
        while counts["kills"] < args.kills:
            shutil.rmtree(run.folder)
            counts += kill_until_finished(run, rng, args.kills - counts["kills"], args.longest)
            require(run.outcome() == unbroken, "a killed run differs from the unbroken one")
            counts["finished runs, each equal to the unbroken one"] += 1
    for what, count in counts.most_common():
        print(f"{count:5} {what}")


if __name__ == "__main__":
    main()

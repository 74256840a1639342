#!/usr/bin/env python3
"""Measure memory, disk, time a generation and resume time along one unbroken run, on Linux.

At each stage the trainer is frozen while a copy of its folder is resumed and timed. Arguments that
this script does not know, such as --set, go to `outflank train`.
"""

import argparse
import itertools
import json
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COLUMNS = ["Games", "Window", "Memory, MB", "Disk, MB", "Generation, ms", "Resume, s"]


def resident_bytes(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return 1024 * int(status.partition("VmRSS:")[2].split()[0])


def training_lines(run: Path) -> list[dict[str, float]]:
    whole_lines = (run / "metrics.jsonl").read_text().split("\n")[:-1]
    return [line for line in map(json.loads, whole_lines) if line["kind"] == "training"]


def generation_seconds(lines: list[dict[str, float]]) -> float:
    """The median, which leaves out the time for which the trainer was frozen."""
    return statistics.median(
        (new["seconds"] - old["seconds"]) / (new["generations"] - old["generations"])
        for old, new in itertools.pairwise(lines)
    )


def resume_seconds(train: list[str], run: Path) -> float:
    """The time until a copy of the run is ready to train."""
    copy = shutil.copytree(run, run.with_name("copy"))
    # A real resume finds its files on the disk, with nothing left to sync.
    subprocess.run(["sync", *(path for path in copy.rglob("*"))], check=True)
    started = time.monotonic()
    with subprocess.Popen([*train, "--run", copy], stderr=subprocess.PIPE, text=True) as trainer:
        assert trainer.stderr
        said = trainer.stderr.readline()
        seconds = time.monotonic() - started
        trainer.kill()
    shutil.rmtree(copy)
    if not said.startswith("Training"):
        sys.exit(f"the copy did not resume: {said}")
    return seconds


def measure(train: list[str], run: Path, stages: int, stage_seconds: float) -> None:
    print("|", " | ".join(COLUMNS), "|\n" + "|--:" * len(COLUMNS) + "|")
    with subprocess.Popen([*train, "--run", run], stderr=subprocess.DEVNULL) as trainer:
        try:
            seen = 0
            for _ in range(stages):
                time.sleep(stage_seconds)
                if trainer.poll() is not None:
                    sys.exit(f"the trainer ended early, with exit code {trainer.returncode}")
                trainer.send_signal(signal.SIGSTOP)
                lines = training_lines(run)
                if len(lines) < seen + 2:
                    sys.exit("a stage needs two lines of metrics: raise --minutes")
                files = [path for path in run.rglob("*") if path.is_file()]
                row = [
                    f"{lines[-1]['games']:,}",
                    f"{lines[-1]['window_games']:,}",
                    f"{resident_bytes(trainer.pid) / 1e6:.0f}",
                    f"{sum(path.stat().st_size for path in files) / 1e6:.0f}",
                    f"{1000 * generation_seconds(lines[seen:]):.0f}",
                    f"{resume_seconds(train, run):.2f}",
                ]
                print("|", " | ".join(row), "|", flush=True)
                seen = len(lines)
                trainer.send_signal(signal.SIGCONT)
        finally:
            trainer.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--config", default="standard")
    parser.add_argument("--program", default="target/release/outflank")
    parser.add_argument("--minutes", type=float, default=100, help="of training, in all")
    parser.add_argument("--stages", type=int, default=10)
    args, flags = parser.parse_known_args()

    # The budget counts frozen time too, and must outlast the measurement.
    budget = ["--minutes", str(args.minutes + args.stages)]
    train = [args.program, "train", args.config, *budget, *flags]
    with tempfile.TemporaryDirectory() as scratch:
        measure(train, Path(scratch, "run"), args.stages, 60 * args.minutes / args.stages)


if __name__ == "__main__":
    main()

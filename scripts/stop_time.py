#!/usr/bin/env python3
"""Measure how long a trainer takes to save and exit after Ctrl-C or SIGTERM."""

import argparse
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time

PROMISED_SECONDS = 2.0


def stop_after(command: list[str], seconds: float, stop: signal.Signals) -> float:
    """Let a trainer work for `seconds`, signal it twice, and return the time that it then takes."""
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as trainer:
        assert trainer.stderr
        said = trainer.stderr.readline()
        time.sleep(seconds)
        signalled = time.monotonic()
        trainer.send_signal(stop)
        time.sleep(0.01)
        trainer.send_signal(stop)
        said += trainer.stderr.read()
    if trainer.returncode != 130 or "warning" in said:
        sys.exit(f"failed with exit code {trainer.returncode}: {said}")
    return time.monotonic() - signalled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("config", nargs="?", default="standard")
    parser.add_argument("--program", default="target/release/outflank")
    parser.add_argument("--stops", type=int, default=20)
    parser.add_argument("--longest", type=float, default=2, help="seconds before a stop, at most")
    args = parser.parse_args()

    rng = random.Random(1)
    with tempfile.TemporaryDirectory() as run:
        command = [args.program, "train", args.config, "--run", run]
        signals = [signal.SIGINT, signal.SIGTERM]
        times = [
            stop_after(command, rng.uniform(0, args.longest), signals[index % 2])
            for index in range(args.stops)
        ]
        subprocess.run([args.program, "verify", run], check=True)
    print(f"{len(times)} stops: median {statistics.median(times):.2f} s, most {max(times):.2f} s")
    sys.exit(max(times) > PROMISED_SECONDS)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measure what self-play over NATS costs: a worker's CPU time, and the bytes on the wire.

It starts a nats-server of its own on loopback. Times are user plus system CPU time, so other work
on the machine disturbs them less than it does the clock.
"""

import argparse
import contextlib
import os
import shutil
import signal
import socket
import socketserver
import statistics
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

PROMISED_SHARE = 0.9
LOOPBACK = "127.0.0.1"
# Little learning, and the shortest rating match.
LITTLE_ELSE = ["replay.reuse=0.1", "rating.work_share=0", "rating.simulations=0"]

Process = subprocess.Popen[str]


@contextlib.contextmanager
def running(command: list[str]) -> Iterator[Process]:
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=pipe, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process: Process, part: str) -> str:
    """The rest of the next line of standard error that holds `part`."""
    assert process.stderr
    said = ""
    for line in process.stderr:
        said += line
        if part in line:
            return str(line.partition(part)[2].strip())
    sys.exit(f"{process.args!r} ended without saying {part!r}:\n{said}")


def cpu_seconds(process: Process, code: int) -> float:
    """Wait for a process to end with `code`, and return its CPU time."""
    assert process.stderr
    said = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != code:
        sys.exit(f"{process.args!r} ended with {process.returncode}:\n{said}")
    return usage.ru_utime + usage.ru_stime


def stop(process: Process, code: int) -> float:
    os.kill(process.pid, signal.SIGINT)
    return cpu_seconds(process, code)


@contextlib.contextmanager
def nats_server(folder: Path) -> Iterator[tuple[Process, int]]:
    program = shutil.which("nats-server") or "/usr/sbin/nats-server"
    with running([program, "-js", "-a", LOOPBACK, "-p", "-1", "-sd", str(folder)]) as server:
        port = int(wait_for(server, f"client connections on {LOOPBACK}:"))
        wait_for(server, "Server is ready")
        yield server, port


@contextlib.contextmanager
def counting_proxy(port: int) -> Iterator[tuple[int, list[int], list[int]]]:
    """A port that leads to `port`, and the sizes of all that goes to the server and from it."""
    up: list[int] = []
    down: list[int] = []

    def relay(source: socket.socket, sink: socket.socket, sizes: list[int]) -> None:
        with contextlib.suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 20):
                sizes.append(len(data))
                sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection((LOOPBACK, port)) as server:
                back = threading.Thread(target=relay, args=(server, self.request, down))
                back.start()
                relay(self.request, server, up)
                back.join()

    with socketserver.ThreadingTCPServer((LOOPBACK, 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield proxy.server_address[1], up, down
        finally:
            proxy.shutdown()


def train(args: argparse.Namespace, run: Path, games: int, settings: list[str]) -> list[str]:
    command = [args.program, "train", args.config, "--run", str(run), "--games", str(games)]
    sets = [word for setting in settings + args.set for word in ("--set", setting)]
    return [*command, "--threads", "1", *sets]


def nats(port: int) -> list[str]:
    return ["--nats", f"nats://{LOOPBACK}:{port}"]


def worker(args: argparse.Namespace, port: int) -> list[str]:
    return [args.program, "worker", "--threads", "1", *nats(port)]


def speed_round(args: argparse.Namespace, folder: Path) -> float:
    """Play the same games locally and on a worker at the same time, so that both meet the same
    noise. A local thread's self-play is its run less the remote run's trainer, who does the rest.
    """
    settings = ["selfplay.simulations=200", *LITTLE_ELSE]
    with (
        nats_server(folder / "server") as (server, port),
        running(train(args, folder / "remote", args.games, settings) + nats(port)) as trainer,
        running(train(args, folder / "local", args.games, settings)) as local,
    ):
        wait_for(trainer, "Open to workers")
        with running(worker(args, port)) as player:
            rest, whole = cpu_seconds(trainer, 0), cpu_seconds(local, 0)
            remote, serving = stop(player, 130), stop(server, 0)
    shards = [
        [shard.read_bytes() for shard in sorted((folder / run / "games").iterdir())]
        for run in ("local", "remote")
    ]
    if shards[0] != shards[1]:
        sys.exit("the two runs played different games")
    share = (whole - rest) / remote
    print(
        f"games a CPU-second: local {args.games / (whole - rest):.1f}, "
        f"worker {args.games / remote:.1f} ({share:.1%}); "
        f"CPU-seconds: trainer {rest:.2f}, server {serving:.2f}"
    )
    return share


def speed(args: argparse.Namespace) -> None:
    shares = []
    for _ in range(args.rounds):
        with tempfile.TemporaryDirectory() as folder:
            shares.append(speed_round(args, Path(folder)))
    print(f"median: {statistics.median(shares):.1%}")
    sys.exit(statistics.median(shares) < PROMISED_SHARE)


def traffic(args: argparse.Namespace) -> None:
    """A game's size hardly depends on its simulations, so this plays with few."""
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server, port = stack.enter_context(nats_server(folder / "server"))
        workers_port, *of_workers = stack.enter_context(counting_proxy(port))
        trainer_port, *of_trainer = stack.enter_context(counting_proxy(port))
        workers = [
            stack.enter_context(running(worker(args, workers_port))) for _ in range(args.workers)
        ]
        command = train(args, folder / "run", args.games, ["selfplay.simulations=4"])
        learning = cpu_seconds(stack.enter_context(running(command + nats(trainer_port))), 0)
        for player in workers:
            os.kill(player.pid, signal.SIGINT)
            print("a worker played", wait_for(player, "Played "))
        serving = stop(server, 0)
        weights = (folder / "run/checkpoints/0000.safetensors").stat().st_size
    print(f"a set of weights: {weights:,} bytes")
    for name, (up, down) in [("workers", of_workers), ("trainer", of_trainer)]:
        sent, received = sum(up) / args.games, sum(down) / args.games
        print(f"bytes a game, {name}: {sent:,.0f} sent, {received:,.0f} received")
    for name, seconds in [("trainer", learning), ("server", serving)]:
        print(f"games a CPU-second, {name}: {args.games / seconds:,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="target/release/outflank")
    parser.add_argument("--config", default="cluster")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser(
        "speed", help="a worker beside a local thread, at 200 simulations"
    )
    command.add_argument("--games", type=int, default=768)
    command.add_argument("--rounds", type=int, default=3)
    command.set_defaults(measure=speed)
    command = commands.add_parser("traffic", help="bytes a game, and the learner's speed")
    command.add_argument("--games", type=int, default=65_536, help="whole generations")
    command.add_argument("--workers", type=int, default=8)
    command.set_defaults(measure=traffic)
    args = parser.parse_args()
    args.measure(args)


if __name__ == "__main__":
    main()

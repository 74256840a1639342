"""The GIL, Ctrl-C and progress."""

import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from types import ModuleType
from typing import Any

import pytest
from conftest import PROGRAM, command

import outflank
from outflank import Board, Model, Player

ENDLESS: dict[str, Callable[[Model], object]] = {
    "solve": lambda _: outflank.solve(Board(), threads=2),
    "choose": lambda model: Player(model, ms=86_400_000).choose(Board()),
    "analyze": lambda model: Player(model, depth=60).analyze(Board()),
    "match": lambda model: outflank.match(model, "random", games=100_000_000),
    "examine": lambda model: outflank.examine(Player(model, ms=200)),
    "selfplay": lambda model: outflank.selfplay(model.predict, games=1000, simulations=1000),
}
# The native calls that those wait in.
LONG = {"solve", "choose", "analyze", "play_match", "examine", "selfplay"}


def press_ctrl_c_within(call: Callable[[], object]) -> None:
    """Presses it from another thread, which can run only while the GIL is free."""
    begun = threading.Event()
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def press() -> None:
        begun.wait()
        signal.raise_signal(signal.SIGINT)

    def watch(_frame: object, event: str, function: Any) -> None:
        if event == "c_call" and function.__name__ in LONG:
            begun.set()

    threading.Thread(target=press, daemon=True).start()
    sys.setprofile(watch)
    try:
        call()
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_ends_a_long_call(model: Model, call: str) -> None:
    with pytest.raises(KeyboardInterrupt):
        press_ctrl_c_within(lambda: ENDLESS[call](model))


def test_ctrl_c_saves_a_run(capsys: pytest.CaptureFixture[str]) -> None:
    seen: list[outflank.Metrics] = []

    def press(metrics: outflank.Metrics) -> None:
        seen.append(metrics)
        signal.raise_signal(signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        outflank.train("smoke", run="run", games=10**7, on_metrics=press)
    games = Model.load("run@latest").games
    assert games >= seen[-1].games
    assert f"Saved at {games:,} games" in capsys.readouterr().err
    command("verify", "run")


def test_a_notebook_gets_a_bar_and_a_file_gets_lines(
    capfd: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    def shown(folder: str, progress: bool = True) -> str:
        outflank.train("smoke", run=folder, games=128, progress=progress)
        out, err = capfd.readouterr()
        assert out == ""
        return err

    plain = shown("plain")
    assert "Checkpoint  1" in plain and "\r" not in plain
    monkeypatch.setitem(sys.modules, "ipykernel", ModuleType("ipykernel"))
    drawn = shown("drawn")
    assert "Checkpoint  1" in drawn and "\r" in drawn and "%" in drawn
    assert shown("quiet", progress=False) == ""


def test_the_command_has_its_exit_codes_and_its_name() -> None:
    assert command("--version") == f"outflank {outflank.__version__}\n"
    assert f"{PROGRAM} eval runs/smoke" in command("train", "smoke", "--games=64")
    for start in [str(PROGRAM)], [sys.executable, "-m", "outflank"]:
        for words in ["info", "none"], ["--none"]:
            refused = subprocess.run([*start, *words], capture_output=True, text=True, check=False)
            assert refused.returncode == 2 and "none" in refused.stderr


@pytest.mark.parametrize(
    ("words", "code"), [("train smoke --games=10000000", 130), ("gtp greedy", -signal.SIGINT)]
)
def test_ctrl_c_ends_the_command(words: str, code: int) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [PROGRAM, *words.split()], stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, bufsize=0
    ) as process:
        assert process.stdin and process.stdout
        process.stdin.write(b"name\n")
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == code

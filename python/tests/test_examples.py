"""The examples, small. They need PyTorch and Optuna."""

import subprocess
import sys
from pathlib import Path

import pytest

from outflank import Run

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def figures(script: str, *arguments: str | Run) -> dict[str, float]:
    """The first number of each line that it prints, by what stands before the colon."""
    words = [sys.executable, EXAMPLES / script, *arguments]
    output = subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout
    lines = [line.split(": ", 1) for line in output.splitlines()]
    return {name: float(rest.split()[0]) for name, rest in lines}


def test_a_torch_network_learns_from_a_runs_games(run: Run) -> None:
    hardly_trained = figures("torch_network.py", run, "--sims=4", "--games=1")
    trained = figures("torch_network.py", run, "--sims=4")
    assert trained["Disc loss"] < hardly_trained["Disc loss"] - 1
    assert trained["Score against random"] > 0.7


def test_an_alphazero_loop_learns_to_beat_greedy(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    found = figures("alphazero.py")
    assert found["Untrained"] < 0.7 and found["Trained"] > 0.75
    assert len((EXAMPLES / "alphazero.py").read_text().splitlines()) < 100


def test_a_sweep_prunes_runs_that_fall_behind() -> None:
    found = figures("optuna_sweep.py", "sweep", "--config=smoke", "--games=2000", "--trials=5")
    ratings = [Run(folder).ratings() for folder in Path("sweep").iterdir()]
    assert 0 < sum(rated["games"][-1] < 2000 for rated in ratings) <= found["Pruned"]
    assert found["Disc loss"] == round(min(rated["disc_loss"][-1] for rated in ratings), 2)

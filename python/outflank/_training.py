"""Training, and the runs that it leaves."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._progress import screen

StrPath: TypeAlias = str | os.PathLike[str]


class StopTraining(Exception):
    """Raise it in a callback to save the run and make `train` return."""


class Metrics(SimpleNamespace):
    """A run's totals and losses, with every key of a `training` line in metrics.jsonl."""

    games: int
    seconds: float
    margin_error: float
    policy_loss: float
    wdl_loss: float


class Checkpoint(SimpleNamespace):
    """A rated checkpoint, with every key of a `rating` line in metrics.jsonl.

    `model` is its MODEL. The suite's figures are None if a budget left no time to measure them.
    """

    model: str
    checkpoint: int
    games: int
    seconds: float
    elo: float
    gain: float
    best: int
    disc_loss: float | None = None
    best_move_rate: float | None = None
    value_error: float | None = None

    def __str__(self) -> str:
        loss = "" if self.disc_loss is None else f", disc loss {self.disc_loss:.2f}"
        return f"{self.model}: {self.games:,} games, {self.elo:+.0f} Elo{loss}"


class Run(os.PathLike[str]):
    """A run's folder. It is a path, and so a MODEL too: that of its best checkpoint."""

    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder)

    def __fspath__(self) -> str:
        return os.fspath(self.folder)

    def __repr__(self) -> str:
        return f"Run({os.fspath(self)!r})"

    def info(self) -> dict[str, Any]:
        """Its status and its checkpoints, as `outflank info --json` gives them."""
        return _native.info(self)

    def metrics(self) -> dict[str, NDArray[Any]]:
        """An array for each number in the `training` lines of metrics.jsonl."""
        return self._columns("training")

    def ratings(self) -> dict[str, NDArray[Any]]:
        """An array for each number in its `rating` lines, with NaN where a line lacks it."""
        return self._columns("rating")

    def games(
        self, *, batch_size: int = 4096, start: int = 0, stop: int | None = None
    ) -> _native.Games:
        """The searched positions of its self-play games, in order, as `Games`."""
        return _native.Games(self, batch_size=batch_size, start=start, stop=stop)

    def _columns(self, kind: str) -> dict[str, NDArray[Any]]:
        lines = [line for line in _native.metrics(self) if line["kind"] == kind]
        numbers = [{k: v for k, v in line.items() if isinstance(v, int | float)} for line in lines]
        keys = dict.fromkeys(key for line in numbers for key in line)
        return {key: np.array([line.get(key, np.nan) for line in numbers]) for key in keys}


def train(
    config: StrPath,
    *,
    run: StrPath | None = None,
    games: int | None = None,
    minutes: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    init: StrPath | None = None,
    sources: StrPath | Iterable[StrPath] = (),
    encoding: str | None = None,
    device: str | None = None,
    overrides: Mapping[str, object] | None = None,
    on_checkpoint: Callable[[Checkpoint], object] | None = None,
    on_metrics: Callable[[Metrics], object] | None = None,
    progress: bool = True,
) -> Run:
    """Trains or resumes a run, as `outflank train` does with flags of the same names.

    `config` is a built-in config's name, a TOML file, or a run to go on with. `overrides` are the
    command's `--set`, and `sources` its `--from`. Ctrl-C, or an exception in a callback, saves the
    run and is then raised.
    """
    folders: list[Path] = []

    def observe(folder: Path, fields: dict[str, Any] | None) -> None:
        if fields is None:
            folders.append(folder)
        elif fields.pop("kind") == "training":
            if on_metrics is not None:
                on_metrics(Metrics(**fields))
        elif on_checkpoint is not None:
            on_checkpoint(Checkpoint(model=f"{folder}@{fields['checkpoint']}", **fields))

    settings = [f"{key}={_toml(value)}" for key, value in (overrides or {}).items()]
    with suppress(StopTraining):
        _native.train(
            config,
            settings,
            observe,
            run=run,
            games=games,
            minutes=minutes,
            seed=seed,
            threads=threads,
            init=init,
            sources=[sources] if isinstance(sources, str | os.PathLike) else sources,
            encoding=encoding,
            device=device,
            **screen(progress),
        )
    return Run(folders[-1])


def _toml(value: object) -> str:
    # A config holds numbers, strings and lists of them, which JSON writes as TOML does.
    return json.dumps(np.asarray(value).tolist(), ensure_ascii=False)

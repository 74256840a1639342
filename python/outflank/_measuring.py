"""Measuring a player, by matches and in solved positions."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import SupportsIndex, TypeAlias

from . import _native
from ._native import Board, Model, Player
from ._progress import screen
from ._training import StrPath

AnyPlayer: TypeAlias = StrPath | Player | Model | Callable[[Board], str | SupportsIndex]


class MatchResult(SimpleNamespace):
    """A match as its first player sees it, with every key of a match in `outflank eval --json`.

    An Elo that is infinite is None.
    """

    player: str
    opponent: str
    wins: int
    draws: int
    losses: int
    score: float
    elo: float | None
    elo_low: float | None
    elo_high: float | None
    mean_margin: float
    ms_per_move: float | None
    ending: str


class ExamResult(SimpleNamespace):
    """A player's moves in solved positions, with every key of `eval --positions --json`."""

    player: str
    positions: int
    mean_disc_loss: float
    mean_disc_loss_low: float
    mean_disc_loss_high: float
    best_move_rate: float
    value_error: float | None
    seconds: float


def match(
    player: AnyPlayer,
    opponent: AnyPlayer,
    *,
    games: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    openings: StrPath | None = None,
    encoding: str | None = None,
    clock: float | str | None = None,
    sprt: tuple[float, float] | None = None,
    save: StrPath | None = None,
    progress: bool = True,
) -> MatchResult:
    """Plays a match, as `outflank eval PLAYER --vs OPPONENT` does with flags of the same names."""
    document = _native.play_match(
        _player(player),
        _player(opponent),
        games=games,
        seed=seed,
        threads=threads,
        openings=openings,
        encoding=encoding,
        clock=clock,
        sprt=sprt,
        save=save,
        **screen(progress),
    )
    return MatchResult(player=document["player"], **document["matches"][0])


def examine(
    player: AnyPlayer,
    positions: StrPath = "builtin",
    *,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> ExamResult:
    """Measures a player's moves in the solved suite, or in the positions of an OBF file."""
    keywords = {"seed": seed, "threads": threads, **screen(progress)}
    return ExamResult(**_native.examine(_player(player), positions, **keywords))


def _player(player: AnyPlayer) -> Player:
    return player if isinstance(player, Player) else Player(player)

"""Self-play under the user's own network."""

import random
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from . import _native
from ._progress import screen
from ._training import StrPath, _toml

if TYPE_CHECKING:
    from ._native import _Evaluator


def selfplay(
    evaluator: "_Evaluator",
    *,
    games: int,
    seed: int | None = None,
    config: StrPath = "resnet",
    batch_games: int = 256,
    lambda_: float | None = None,
    progress: bool = True,
    **keys: object,
) -> dict[str, NDArray[Any]]:
    """Plays games of self-play with a function as the network, and returns their training arrays.

    The function takes from 1 to `batch_games` boards (N, 2, 8, 8), each from another game. It
    returns `(policy, margin)` or `(policy, wdl, margin)`, as `Model.predict` does: probabilities
    (N, 65), and discs (N,) from -64 to 64, for the mover. Illegal moves need no mask.

    Further keywords are the keys of a config's `[selfplay]`, as in `simulations=32` or
    `search="classic"`, and `lambda_` is `replay.lambda`. Those that are left out come from
    `config`: a built-in config's name, or a TOML file. The same `seed` gives the same games, and
    without one each call draws its own from `random`.

    The arrays are those of `Games`, with a row for each searched position, and `target`: the
    position's TD(λ) target, in discs. Train a network on `board`, `policy` and `target`.
    """
    values = {
        "seed": random.getrandbits(63) if seed is None else seed,
        "selfplay.batch_games": batch_games,
        "replay.lambda": lambda_,
        **{f"selfplay.{key}": value for key, value in keys.items()},
    }
    settings = [f"{key}={_toml(value)}" for key, value in values.items() if value is not None]
    return _native.selfplay(evaluator, config, settings, games=games, **screen(progress))

"""Self-play under a function."""

import random
import threading
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import torch

import outflank
from outflank import Board, Model

Arrays = dict[str, Any]


def discs(boards: Any) -> tuple[Any, Any]:
    """An evaluator whose numbers every type of float holds exactly."""
    policy = np.tile(1 + np.arange(65) % 4, (len(boards), 1)) / 128
    return policy, (boards[:, 0] - boards[:, 1]).sum(axis=(1, 2))


def play(evaluator: Any = discs, **keywords: Any) -> Arrays:
    return outflank.selfplay(evaluator, **{"games": 6, "seed": 1, "simulations": 4, **keywords})


def same(ours: Arrays, theirs: Arrays) -> bool:
    return all(np.array_equal(ours[name], theirs[name]) for name in ours)


@pytest.mark.parametrize("search", ["gumbel", "classic"])
def test_the_games_are_those_of_a_run_with_the_same_network(search: str) -> None:
    overrides = {"selfplay.search": search}
    run = outflank.train("smoke", run="run", games=16, seed=5, overrides=overrides, progress=False)
    stored = next(run.games())
    played = outflank.selfplay(
        Model.load("run@0").predict, games=16, seed=5, config="smoke", search=search
    )
    assert played.keys() == {*stored, "target"}
    assert all(played[name].dtype == stored[name].dtype for name in stored)
    # Probabilities round otherwise than logits do, which may turn a close choice in a few games.
    alike = 0
    for game in range(16):
        ours, theirs = (
            {name: arrays[name][arrays["game"] == game] for name in stored.keys() - {"generation"}}
            for arrays in (played, stored)
        )
        alike += np.array_equal(ours["board"], theirs["board"]) and all(
            np.allclose(ours[name], theirs[name], atol=0.02) for name in ours
        )
    assert alike >= 12


def test_a_row_is_a_position_with_a_policy_over_its_legal_moves() -> None:
    arrays = play(opening_moves=0)
    assert {len(array) for array in arrays.values()} == {len(arrays["board"])}
    assert [*np.unique(arrays["game"])] == [*range(6)] and set(arrays["generation"]) == {-1}
    assert Board.from_array(arrays["board"][0]) == Board()
    for planes, policy in zip(arrays["board"], arrays["policy"], strict=True):
        moves = Board.from_array(planes).legal_moves()
        legal = ["abcdefgh".index(move[0]) + 8 * (int(move[1]) - 1) for move in moves]
        assert (policy.sum(), policy[legal].sum()) == pytest.approx((1, 1))


def test_lambda_moves_the_target_from_the_searchs_value_towards_the_result() -> None:
    near, between, far = (play(games=20, lambda_=value) for value in (0, 0.7, 1))
    assert np.array_equal(near["target"], near["value"])
    errors = [np.abs(it["target"] - it["margin"]).mean() for it in (near, between, far)]
    assert errors[0] > errors[1] > errors[2]
    assert same(between, play(games=20))


@pytest.mark.parametrize("search", ["gumbel", "classic"])
def test_games_depend_on_the_seed_and_not_on_the_batch(search: str) -> None:
    first = play(search=search)
    assert same(first, play(search=search, batch_games=2))
    assert same(first, play(search=search, batch_games=1))
    assert not same(first, play(search=search, seed=2))


def test_without_a_seed_each_call_plays_new_games() -> None:
    random.seed(1)
    first, second = play(seed=None), play(seed=None)
    random.seed(1)
    assert same(first, play(seed=None)) and not same(first, second)


def test_keywords_are_laid_over_a_config() -> None:
    Path("own.toml").write_text("[network]\nkind = 'resnet'\n[selfplay]\nnoise = 3\n")
    assert same(play(config="own.toml"), play(noise=np.float32(3)))
    assert same(play(config="own.toml", noise=1), play())
    assert not same(play(noise=3), play())


def test_batches_are_large_and_come_on_the_callers_thread() -> None:
    sizes, threads = [], set()

    def evaluate(boards: Any) -> Any:
        assert (boards.dtype, boards.shape[1:]) == (np.float32, (2, 8, 8))
        sizes.append(len(boards))
        threads.add(threading.current_thread())
        return discs(boards)

    play(evaluate, games=512)
    assert min(sizes) > 0 and max(sizes) == 256 and np.mean(sizes) > 192
    assert threads == {threading.current_thread()}


FORMS = {
    "float16": lambda array: array.astype("float16"),
    "big-endian": lambda array: array.astype(">f4"),
    "column-major": np.asfortranarray,
    "squeezed": np.squeeze,
    "list": np.ndarray.tolist,
    "tensor": torch.tensor,
    "bfloat16": lambda array: torch.tensor(array).bfloat16(),
    "with a gradient": lambda array: torch.tensor(array, requires_grad=True),
}


@pytest.mark.parametrize("form", FORMS)
def test_an_answer_may_be_any_kind_of_array(form: str) -> None:
    assert same(play(lambda boards: [*map(FORMS[form], discs(boards))]), play())


def test_a_policy_may_be_a_plane() -> None:
    def evaluate(boards: Any) -> Any:
        policy, margin = discs(boards)
        return policy[:, :64].reshape(-1, 8, 8), margin

    assert same(play(evaluate), play())


def test_an_exception_in_the_evaluator_is_raised_as_it_is() -> None:
    calls = []

    def fail(boards: Any) -> Any:
        calls.append(boards)
        if len(calls) == 10:
            raise LookupError("its own words")
        return discs(boards)

    with pytest.raises(LookupError, match="its own words") as raised:
        play(fail, batch_games=2)
    assert (raised.traceback[-1].name, len(calls)) == ("fail", 10)


POLICY, MARGIN = np.ones((6, 65)), np.zeros(6)


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        ({"policy": POLICY}, TypeError, r"returns \(policy, margin\).*not this dict"),
        ((MARGIN, POLICY), ValueError, r"policy must have the shape \(6, 65\), not \(6,\)"),
        ((POLICY[0], MARGIN), ValueError, r"policy must have the shape \(6, 65\), not \(65,\)"),
        ((POLICY, np.ones((6, 3))), ValueError, r"margin must have the shape \(6,\), not \(6, 3\)"),
        ((POLICY, None), TypeError, "margin must be an array of real numbers"),
        ((POLICY, ["1"] * 6), TypeError, "margin must be an array of real numbers"),
        ((POLICY * 1j, MARGIN), TypeError, "policy must be .*complex128"),
        ((torch.tensor(POLICY * 1j), MARGIN), TypeError, "policy must be .*complex128"),
        (([[1], [1, 2]], MARGIN), TypeError, "policy must be an array of real numbers"),
        ((POLICY * np.nan, MARGIN), ValueError, "a probability of NaN$"),
        ((POLICY * np.inf, MARGIN), ValueError, "a probability of inf$"),
        ((-POLICY, MARGIN), ValueError, "not logits"),
        ((POLICY, MARGIN + np.nan), ValueError, "margin of NaN"),
    ],
)
def test_a_bad_answer_is_refused(answer: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        play(lambda _: answer)


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"evaluator": "builtin"}, TypeError, "'builtin' is not callable"),
        ({"games": 0}, ValueError, "games must be at least 1"),
        ({"games": -1}, ValueError, "games cannot be -1"),
        ({"games": 10**19}, ValueError, "of memory"),
        ({"seed": -1}, ValueError, "seed must be"),
        ({"batch_games": 0}, ValueError, "batch_games must be"),
        ({"lambda_": 2}, ValueError, "lambda must be a number from 0.0 to 1.0"),
        ({"simulation": 8}, ValueError, 'did you mean "selfplay.simulations"'),
        ({"temperature": 0.5}, ValueError, 'needs selfplay.search = "classic"'),
        ({"config": "none"}, ValueError, "the built-in configs are"),
    ],
)
def test_bad_input_is_refused(keywords: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        play(**keywords)

import json
import multiprocessing
import shlex
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import PROGRAM, command

import outflank
from outflank import Board, Model, Player, Run


def first_move(board: Board) -> str:
    return board.legal_moves()[0]


def untimed(result: dict[str, Any]) -> dict[str, Any]:
    return {k: v for k, v in result.items() if "ms_" not in k and "seconds" not in k}


def test_the_built_in_model_needs_no_run() -> None:
    model = Model.load("builtin")
    assert "builtin@1" in repr(model)
    board = Board.from_moves("d3c3b3d2e1d6d7e3")
    assert Player("builtin,nodes=1000").choose(board) == Player(model).choose(board) == "f4"


def test_a_match_is_the_commands(run: Run) -> None:
    player = f"{run.folder},sims=8"
    result = outflank.match(player, "greedy", games=20, seed=3)
    document = json.loads(
        command("eval", player, "--vs=greedy", "--games=20", "--seed=3", "--json")
    )
    assert untimed(vars(result)) == untimed(
        {"player": document["player"], **document["matches"][0]}
    )
    assert vars(result).keys() >= outflank.MatchResult.__annotations__.keys()


def test_an_exam_is_the_commands(run: Run) -> None:
    result = outflank.examine(Player(run, sims=2))
    document = json.loads(command("eval", f"{run.folder},sims=2", "--positions=builtin", "--json"))
    assert untimed(vars(result)) == untimed(document)
    assert vars(result).keys() >= outflank.ExamResult.__annotations__.keys()


def test_a_match_takes_the_commands_terms() -> None:
    Path("openings.txt").write_text("f5d6\nf5f6\n")
    outflank.match("greedy", "random", games=4, openings="openings.txt", save="games.txt", clock=60)
    assert sorted(game[:4] for game in Path("games.txt").read_text().split()) == 2 * [
        "f5d6"
    ] + 2 * ["f5f6"]
    assert outflank.match("positional", "random", sprt=(-10, 100)).ending == "decided"


@pytest.mark.parametrize("options", ["sims=50", "nodes=2000"])
def test_analysis_is_the_commands(run: Run, options: str) -> None:
    player = f"{run.folder},{options}"
    expected = json.loads(command("analyze", player, "--moves=f5d6", "--json"))["moves"]
    moves = Player(player).analyze(Board.from_moves("f5d6"))
    assert [m.line for m in moves] == [m["line"] for m in expected]
    assert [m.margin for m in moves] == pytest.approx([m["margin"] for m in expected], abs=1e-3)


def test_every_kind_of_player_plays_a_game(run: Run, model: Model, boards: list[Board]) -> None:
    engine = Player(f"gtp:{shlex.join([str(PROGRAM), 'gtp', 'greedy'])}", timeout=60)
    evaluator = Player.from_evaluator(model.predict, sims=8)
    for player in (
        engine,
        evaluator,
        Player(model, level=2),
        Player(run, depth=2),
        Player(first_move),
    ):
        board = Board()
        while not board.is_over:
            board = board.play(player.choose(board))
        assert player.choose(next(b for b in boards if b.legal_moves() == ["pass"])) == "pass"
        with pytest.raises(ValueError, match="the game is over"):
            player.choose(board)


def test_a_path_is_never_a_baseline(run: Run) -> None:
    Path("random").symlink_to(run)
    assert Player(Path("random")).name.startswith("./random,search=alphabeta,")


def test_a_model_as_an_evaluator_plays_as_it_does_itself(model: Model, boards: list[Board]) -> None:
    own, lent = Player(model, sims=0), Player.from_evaluator(model.predict, sims=0)
    playable = [board for board in boards[:200] if not board.is_over and board.empties < 56]
    assert [*map(own.choose, playable)] == [*map(lent.choose, playable)]
    own, lent = Player(model, sims=16), Player.from_evaluator(model.predict, sims=16, batch_size=1)
    for ours, theirs in zip(own.analyze(boards[20]), lent.analyze(boards[20]), strict=True):
        assert (ours.move, ours.margin) == (theirs.move, pytest.approx(theirs.margin, abs=1e-2))


def test_an_evaluator_gets_batches_on_the_callers_thread(model: Model) -> None:
    sizes, threads = set(), set()

    def evaluate(planes: Any) -> Any:
        sizes.add(len(planes))
        threads.add(threading.current_thread())
        policy, _, margin = model.predict(planes)
        return policy[:, :64].astype(float), margin[:, None]

    player = Player.from_evaluator(evaluate, batch_size=8, sims=200)
    assert outflank.match(player, "random", games=4, threads=2).wins == 4
    assert (max(sizes), threads) == (8, {threading.current_thread()})


def test_a_saved_match_of_a_function_is_not_taken_for_that_of_a_later_one() -> None:
    def choose(board: Board) -> str:
        calls.append(board)
        return first_move(board)

    for _ in range(2):
        calls: list[Board] = []
        assert outflank.match(choose, "random", games=2, save="games.ggf").player == "choose"
        assert calls


def test_an_exception_in_a_callable_is_raised_as_it_is(model: Model) -> None:
    def fail(argument: Any) -> Any:
        calls.append(argument)
        raise LookupError("its own words")

    uses: list[Callable[[Player], object]] = [
        lambda player: player.choose(Board()),
        lambda player: outflank.match("random", player, threads=2),
        outflank.examine,
    ]
    for player in Player(fail), Player.from_evaluator(fail, threads=2):
        for use in 2 * uses:
            calls: list[Any] = []
            with pytest.raises(LookupError, match="its own words") as raised:
                use(player)
            assert (raised.traceback[-1].name, len(calls)) == ("fail", 1)


@pytest.mark.parametrize(
    ("answer", "error", "cause"),
    [
        (None, TypeError, r"returns \(policy, margin\)"),
        ((np.ones((1, 60)), [0]), ValueError, r"policy must have the shape \(1, 65\)"),
        ((np.ones((1, 65)), [0, 0]), ValueError, r"margin must have the shape \(1,\)"),
        ((-np.ones((1, 65)), [0]), ValueError, "not logits"),
        ((np.ones((1, 65)), [np.nan]), ValueError, "margin of NaN"),
    ],
)
def test_a_bad_evaluation_is_refused(answer: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        Player.from_evaluator(lambda _: answer).choose(Board())


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Player("gredy"), ValueError, "did you mean greedy"),
        (lambda: Player("alphabeta", depth=0), ValueError, "depth must be"),
        (lambda: Player(first_move, sims=3), TypeError, "takes no options"),
        (lambda: Player(3), TypeError, "int"),  # type: ignore[arg-type]
        (lambda: Player.from_evaluator(len, simz=3), ValueError, "no option"),  # type: ignore[arg-type]
        (lambda: Player("greedy").analyze(Board()), ValueError, "only a model"),
        (lambda: outflank.match("greedy", "random", games=3), ValueError, "even number"),
        (lambda: outflank.match("--help", "random"), ValueError, "no such run"),
        (lambda: outflank.match(lambda _: "a1", "random"), ValueError, "a1 flips no disc"),
        (lambda: outflank.examine("greedy", "none.obf"), ValueError, "none.obf"),
    ],
)
def test_bad_input_is_refused(
    call: Callable[[], object], error: type[Exception], cause: str
) -> None:
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
def test_a_player_serves_many_threads_and_a_fork(model: Model, boards: list[Board]) -> None:
    player, some = Player(model, sims=0), boards[:40]
    moves = [*map(player.choose, some)]
    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(player.choose, some)] == moves
    fork = multiprocessing.get_context("fork").Process(
        target=player.choose, args=[Board()], daemon=True
    )
    fork.start()
    fork.join(60)
    assert fork.exitcode == 0


def test_an_error_names_no_flag() -> None:
    with pytest.raises(ValueError, match="^threads cannot be -1"):
        outflank.match("greedy", "random", threads=-1)

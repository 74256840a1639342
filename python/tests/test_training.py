import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import command

import outflank
from outflank import Checkpoint, Games, Metrics, Model, Run


def weights(run: Run) -> bytes:
    return max(run.folder.glob("checkpoints/*")).read_bytes()


def test_a_run_is_the_commands() -> None:
    overrides = {"replay.lambda": np.float32(0.5), "network.patterns": ["a1 b1 c1", "a1 b2 c3"]}
    run = outflank.train("smoke", run="ours", games=128, seed=2, overrides=overrides)
    settings = ["--set=replay.lambda=0.5", '--set=network.patterns=["a1 b1 c1", "a1 b2 c3"]']
    command("train", "smoke", "--run=theirs", "--games=128", "--seed=2", *settings)
    assert weights(run) == weights(Run("theirs"))
    assert run.info() == json.loads(command("info", "./ours", "--json"))


def test_a_run_finds_its_own_folder_and_can_be_extended(run: Run) -> None:
    child = outflank.train("smoke", games=64, seed=4, init=run)
    assert child.folder.parent == Path("runs")
    assert outflank.train(child).folder == child.folder
    assert outflank.train(child, games=128).metrics()["games"][-1] == 128
    assert Model.load(f"{child.folder}@latest").games == Model.load(run).games + 128


def test_a_run_learns_from_sources_and_distils_a_model(run: Run) -> None:
    Path("games.txt").write_text("d3c3b3d2e1d6d7e3f4\n")
    history = outflank.train("smoke", games=64, sources=[run, "games.txt"]).info()["history"]
    assert [source["games"] for source in history["sources"]] == [2000, 1]
    assert history["outside_games"]

    ours = outflank.train("smoke", run="ours", games=64, sources="games.txt", init="builtin")
    command("train", "smoke", "--run=theirs", "--games=64", "--from=games.txt", "--init=builtin")
    assert weights(ours) == weights(Run("theirs"))


@pytest.mark.parametrize("error", [outflank.StopTraining, ZeroDivisionError])
def test_a_callback_stops_a_run_which_then_resumes_exactly(
    run: Run, error: type[Exception]
) -> None:
    seen: list[Checkpoint] = []

    def stop(checkpoint: Checkpoint) -> None:
        seen.append(checkpoint)
        assert Model.load(checkpoint.model).games == checkpoint.games
        raise error

    if error is outflank.StopTraining:
        assert outflank.train("smoke", run="run", on_checkpoint=stop).folder == Path("run")
    else:
        with pytest.raises(error):
            outflank.train("smoke", run="run", on_checkpoint=stop)
    assert Model.load("run@latest").games == seen[0].games < 2000
    assert vars(seen[0]).keys() >= Checkpoint.__annotations__.keys()

    resumed = outflank.train("smoke", run="run", on_checkpoint=seen.append)
    assert weights(resumed) == weights(run)
    assert [checkpoint.disc_loss for checkpoint in seen] == run.ratings()["disc_loss"].tolist()


def test_metrics_come_as_they_are_written_and_as_arrays() -> None:
    seen: list[Metrics] = []
    arrays = outflank.train("smoke", games=256, on_metrics=seen.append).metrics()
    assert vars(seen[0]).keys() >= Metrics.__annotations__.keys()
    assert arrays["games"].tolist() == [128, 256]
    assert all(arrays[key].tolist() == [vars(line)[key] for line in seen] for key in vars(seen[0]))


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"config": "quik"}, "built-in configs are"),
        ({"config": "smoke", "overrides": {"replay.lamda": 0.5}}, "replay.lambda"),
        ({"config": "smoke", "overrides": {"replay.lambda": 7}}, "replay.lambda"),
        ({"config": "smoke", "games": -1}, "games"),
        ({"config": "smoke", "games": 64, "minutes": 1}, "cannot be used with"),
        ({"config": "smoke", "init": "none"}, "no such run"),
        ({"config": "smoke", "sources": "none.pgn"}, "no such file or run"),
    ],
)
def test_bad_settings_are_refused(keywords: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        outflank.train(**keywords)
    assert not Path("runs").exists()


def test_games_come_in_batches_with_the_commands_arrays(run: Run) -> None:
    command("games", run, "--to=npz", "--range=10..100", "--out=games.npz")
    expected, batches = np.load("games.npz"), list(run.games(batch_size=1000, start=10, stop=100))
    assert {len(batch["board"]) for batch in batches[:-1]} == {1000}
    assert list(batches[0]) == list(expected)
    for key, array in expected.items():
        np.testing.assert_array_equal(np.concatenate([b[key] for b in batches]), array, strict=True)


def test_a_bad_game_in_a_file_is_a_warning() -> None:
    Path("games.txt").write_text("f5d6c3\nf5f5\nf5f6\n")
    with pytest.warns(RuntimeWarning, match="f5 is taken"):
        [batch] = Games("games.txt")
    assert batch["game"].tolist() == [0, 0, 0, 2, 2]
    with pytest.raises(ValueError, match="none.txt"):
        Games("none.txt")


def test_damage_is_a_warning(run: Run) -> None:
    copy = Path(shutil.copytree(run, "copy"))
    (copy / "checkpoints" / f"{run.info()['best']:04}.safetensors").write_bytes(b"")
    with pytest.warns(RuntimeWarning, match="its copy in a snapshot"):
        Model.load(copy)

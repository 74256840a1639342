"""Checks the .npz files that games.rs has written into the working folder."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def flips(board: Floats, square: int) -> list[tuple[int, int]]:
    """The discs that the mover turns by playing on an empty square."""
    turned: list[tuple[int, int]] = []
    for down, right in np.ndindex(3, 3):
        run = []
        row, column = square // 8 + down - 1, square % 8 + right - 1
        while 0 <= row < 8 and 0 <= column < 8 and board[1, row, column]:
            run.append((row, column))
            row, column = row + down - 1, column + right - 1
        if 0 <= row < 8 and 0 <= column < 8 and board[0, row, column]:
            turned += run
    return turned


def replay(transcript: str) -> tuple[Floats, list[int]]:
    """The board before each move of a finished game, and its mover's final margin."""
    board = np.zeros((2, 8, 8), np.float32)
    board[0, 3, 4] = board[0, 4, 3] = board[1, 3, 3] = board[1, 4, 4] = 1
    boards, signs, sign = [], [], 1
    for letter, digit in zip(transcript[::2], transcript[1::2], strict=True):
        square = 8 * (int(digit) - 1) + ord(letter) - ord("a")
        if not flips(board, square):
            board, sign = board[::-1], -sign
        boards.append(board.copy())
        signs.append(sign)
        for row, column in [*flips(board, square), divmod(square, 8)]:
            board[:, row, column] = 1, 0
        board, sign = board[::-1], -sign
    lead = sign * int(board[0].sum() - board[1].sum())
    margin = lead + int(np.sign(lead)) * int(64 - board.sum())
    return np.stack(boards), [margin * sign for sign in signs]


def check_run() -> None:
    data = dict(np.load("run.npz"))
    rows = len(data["game"])
    assert {name: (array.shape, array.dtype.name) for name, array in data.items()} == {
        "board": ((rows, 2, 8, 8), "float32"),
        "policy": ((rows, 65), "float32"),
        "value": ((rows,), "float32"),
        "margin": ((rows,), "float32"),
        "wdl": ((rows, 3), "float32"),
        "game": ((rows,), "int64"),
        "generation": ((rows,), "int64"),
    }
    assert np.allclose(data["policy"].sum(axis=1), 1)
    assert (np.abs(data["value"]) <= 64).all()
    assert (data["wdl"] @ [1, 0, -1] == np.sign(data["margin"])).all()
    assert (data["generation"] == np.digitize(data["game"], [64, 100, 164])).all()
    for number, transcript in enumerate(Path("run.txt").read_text().split()):
        boards, margins = replay(transcript)
        own = data["game"] == number
        assert (data["board"][own] == boards[-own.sum() :]).all()
        assert (data["margin"][own] == margins[-own.sum() :]).all()
    for board, policy in zip(data["board"][:1000], data["policy"], strict=False):
        assert all(flips(board, int(square)) for square in policy.nonzero()[0])


def check_file() -> None:
    data = np.load("few.npz")
    assert data["policy"][0].argmax() == 19  # d3
    assert list(data["margin"][:2]) == [64, -64]
    assert np.isnan(data["margin"][9:]).all() and np.isnan(data["value"]).all()
    assert (data["generation"] == -1).all()


if __name__ == "__main__":
    check_run()
    check_file()

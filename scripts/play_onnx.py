#!/usr/bin/env python3
"""Play a game with an exported ONNX model on both sides. Needs numpy and onnxruntime."""

import argparse
import itertools
from pathlib import Path

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray

# [2, 8, 8]: the mover's discs, then the opponent's, by row and column.
Board = NDArray[np.float32]
PASS = 64


def play(board: Board, move: int) -> Board:
    """Return the board after a legal move, as the other side sees it."""
    mover, opponent = board.copy()
    if move != PASS:
        row, column = divmod(move, 8)
        mover[row, column] = 1
        for down, right in itertools.product((-1, 0, 1), repeat=2):
            r, c, run = row + down, column + right, []
            while 0 <= r < 8 and 0 <= c < 8 and opponent[r, c]:
                run.append((r, c))
                r, c = r + down, c + right
            if 0 <= r < 8 and 0 <= c < 8 and mover[r, c]:
                for square in run:
                    mover[square], opponent[square] = 1, 0
    return np.stack([opponent, mover])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="from `outflank export MODEL --out FILE.onnx`")
    path = parser.parse_args().model
    try:
        session = onnxruntime.InferenceSession(path)
    except Exception as error:  # noqa: BLE001 (ONNX Runtime's errors have no other common base)
        parser.error(f"cannot load {path}: {error}")

    board: Board = np.zeros((2, 8, 8), np.float32)
    board[0, 3, 4] = board[0, 4, 3] = board[1, 3, 3] = board[1, 4, 4] = 1
    transcript, sign = "", 1
    while True:
        [policy], [margin] = session.run(["policy", "margin"], {"board": board[np.newaxis]})
        if not policy.any():  # Not even a pass is legal: the game is over.
            break
        move = int(policy.argmax())
        if move != PASS:
            transcript += f"{'abcdefgh'[move % 8]}{move // 8 + 1}"
        board, sign = play(board, move), -sign
    print(transcript)
    print(f"Black's margin: {sign * int(margin):+}")


if __name__ == "__main__":
    main()

"""A self-play reinforcement-learning trainer for Reversi.

Bad input raises `ValueError` or `TypeError`, and any other failure `RuntimeError`.
"""

from ._measuring import ExamResult, MatchResult, examine, match
from ._native import Board, Games, Model, Player, ScoredMove, Solution, __version__, solve, suite
from ._selfplay import selfplay
from ._training import Checkpoint, Metrics, Run, StopTraining, train

__all__ = [
    "Board",
    "Checkpoint",
    "ExamResult",
    "Games",
    "MatchResult",
    "Metrics",
    "Model",
    "Player",
    "Run",
    "ScoredMove",
    "Solution",
    "StopTraining",
    "__version__",
    "examine",
    "match",
    "selfplay",
    "solve",
    "suite",
    "train",
]

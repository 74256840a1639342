"""A whole AlphaZero loop in PyTorch: a small ResNet learns Reversi from its own games.

python alphazero.py
"""

import argparse
import random
from collections import deque

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

import outflank

DISCS = 16  # The margin that an output of 1 stands for.
CHANNELS = 32

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--generations", type=int, default=10, help="rounds of play and learning")
parser.add_argument("--games", type=int, default=64, help="games a generation")
parser.add_argument("--sims", type=int, default=8, help="simulations a move")
parser.add_argument("--seed", type=int, default=1)
args = parser.parse_args()


def convolution(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, CHANNELS, 3, padding=1), nn.BatchNorm2d(CHANNELS))


class ResNet(nn.Module):
    def __init__(self, blocks: int = 2) -> None:
        super().__init__()
        self.stem = convolution(2)
        self.blocks = nn.ModuleList(
            nn.Sequential(convolution(CHANNELS), nn.ReLU(), convolution(CHANNELS))
            for _ in range(blocks)
        )
        self.policy = nn.Sequential(nn.Conv2d(CHANNELS, 1, 1), nn.Flatten())
        self.value = nn.Sequential(nn.Conv2d(CHANNELS, 1, 1), nn.Flatten(), nn.Linear(64, 1))

    def forward(self, boards: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the 64 squares, and the mover's margin in discs."""
        x = self.stem(boards).relu()
        for block in self.blocks:
            x = (x + block(x)).relu()
        return self.policy(x), DISCS * self.value(x)[:, 0]


random.seed(args.seed)  # Each call of selfplay draws its seed from it.
torch.manual_seed(args.seed)
network = ResNet().eval()
optimizer = torch.optim.AdamW(network.parameters(), lr=3e-3)


@torch.inference_mode()
def evaluate(boards: NDArray[np.float32]) -> tuple[Tensor, Tensor]:
    logits, margin = network(torch.from_numpy(boards))
    return logits.softmax(dim=1), margin


def learn(board: Tensor, policy: Tensor, target: Tensor) -> float:
    """Reads the positions once, each batch in one of the eight symmetries. Gives the mean loss."""
    losses = []
    network.train()
    policy = policy[:, :64].reshape(-1, 1, 8, 8)  # No position of self-play is a pass.
    for step, rows in enumerate(torch.randperm(len(board)).split(128)):
        planes = torch.cat([board[rows], policy[rows]], dim=1).rot90(step, (2, 3))
        planes = planes.mT if step % 8 < 4 else planes
        logits, margin = network(planes[:, :2].contiguous())
        loss = functional.cross_entropy(logits, planes[:, 2].flatten(1))
        loss += functional.mse_loss(margin / DISCS, target[rows] / DISCS)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    network.eval()
    return sum(losses) / len(losses)


def score() -> float:
    """The network's score against the player that flips the most discs."""
    player = outflank.Player.from_evaluator(evaluate, sims=args.sims)
    return outflank.match(player, "greedy", games=100, progress=False).score


print(f"Untrained: {score():.2f} against greedy")
replay: deque[dict[str, NDArray[np.float32]]] = deque(maxlen=3)
for generation in range(1, args.generations + 1):
    replay.append(outflank.selfplay(evaluate, games=args.games, simulations=args.sims))
    columns = ([arrays[name] for arrays in replay] for name in ("board", "policy", "target"))
    loss = learn(*(torch.from_numpy(np.concatenate(column)) for column in columns))
    print(f"Loss after {generation * args.games} games: {loss:.2f}", flush=True)
print(f"Trained: {score():.2f} against greedy")

"""Improve a subset by adding, dropping or swapping one item at a time."""

import numpy as np

from .._core.checks import Array, Indices
from .constraints import Constrained
from .ensemble import EVERY
from .greedy import TIE

MOST_WORK = 1e10  # multiplications, which is a few seconds


def polished(problem: Constrained, items: Indices, keep_size: bool) -> Indices:
    """Make the best move until none helps."""
    L, value = problem.L, problem.L.log_minor(items)
    for _ in range(1 + int(MOST_WORK / (L.size * (len(items) + 30) ** 2))):
        logs = _log_gains(problem, items)
        if keep_size:
            logs[-1] = logs[:, -1] = -np.inf
        out, into = divmod(int(logs.argmax()), L.size + 1)
        if logs[out, into] <= TIE:
            break
        moved = np.append(items[np.arange(len(items)) != out], np.arange(into, min(into + 1, L.size)))
        if (new_value := L.log_minor(moved)) <= value:  # the promised gain was rounding
            break
        items, value = moved, new_value
    return items


def _log_gains(problem: Constrained, items: Indices) -> Array:
    """For taking out the row's item and putting in the column's. The last row and column stand for no item."""
    L, S = problem.L, problem.L.similarities(items, EVERY)
    inverse = np.linalg.inv(S[:, items])
    weights, losses = inverse @ S, np.abs(inverse.diagonal())
    distances = np.maximum(1 - np.einsum("ij,ij->j", S, weights), 0)
    gains = np.block([[np.outer(losses, distances) + weights**2, losses[:, None]], [distances, 1]])
    worth_in = L.diagonal * problem.free
    worth_in[items] = 0
    worth_out = problem.free[items] / L.diagonal[items]
    with np.errstate(divide="ignore"):
        return np.log(gains) + np.log(np.append(worth_in, 1)) + np.log(np.append(worth_out, 1))[:, None]

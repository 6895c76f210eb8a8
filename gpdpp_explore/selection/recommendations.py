"""Items that complete a basket."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .._core.checks import Indices, as_count, as_numbers
from ..dpp import DPP
from ..dpp.modes import problem_of
from ..dpp.subsets import as_subset
from .tradeoff import choose, copies_in

NEAR_COPY = 0.97  # a similarity


def recommend(
    d: DPP, basket: Iterable[int], k: int, relevance: ArrayLike | None = None, diversity: float = 0.5
) -> Indices:
    """argmax (1 − δ) Σ log rᵢ L_ii + δ log det S_Y, greedily: the numbers of k more items, best first.

    By default each is the likeliest next one under the DPP.

    Args:
        d: The DPP.
        basket: The items that are already chosen.
        k: How many more.
        relevance: r, a factor for each item. A DPP can only repel, so what goes well with the basket comes in here.
        diversity: δ, from 0 for relevance alone to 1 for diversity alone.
    """
    k, size = as_count(k, "k"), problem_of(d).L.size
    problem = problem_of(d.condition(as_subset(basket, size, "basket")))
    factors = np.ones(size) if relevance is None else as_numbers(relevance, "relevance")
    if factors.shape != (size,) or (factors < 0).any():
        raise ValueError(f"relevance must hold {size} numbers, one for each item, and none below zero.")
    if k > problem.free.sum():
        raise ValueError(f"k is {k}, but only {problem.free.sum()} items are left to recommend. Choose a smaller k.")
    worth, copies = factors * problem.L.diagonal, copies_in(problem.L, NEAR_COPY)
    chosen = choose(problem.L, worth, copies, k, diversity, problem.include, problem.exclude)
    if len(chosen) < k:
        raise ValueError(
            f"k is {k}, but L's rank leaves room for only {len(chosen)} items beside the basket. "
            "Choose a smaller k, or give L a higher rank."
        )
    return chosen

"""One dial from relevance to diversity."""

import numpy as np

from .._core.checks import Array, Indices, as_numbers
from ..dpp.constraints import NO_ITEMS
from ..dpp.ensemble import Ensemble
from ..dpp.greedy import greedy_order

# An item of no relevance is still better than none, and a power of it must not underflow.
LEAST_RELEVANCE, LEAST_WORTH = 1e-25, 1e-280


def choose(
    similarity: Ensemble,
    relevance: Array,
    k: int,
    diversity: float,
    given: Indices = NO_ITEMS,
    banned: Indices = NO_ITEMS,
) -> Indices:
    """Up to k items to join those `given`, best first.

    They greedily maximise (1 − δ) Σ log rᵢ + δ log det S_Y, where δ is the diversity. That is the greedy mode of the
    DPP with L_ij = qᵢ S_ij qⱼ and qᵢ² = rᵢ^((1 − δ)/δ). At δ = 0 they are simply the most relevant.
    """
    dial = as_numbers(diversity, "diversity")
    if dial.ndim or not 0 <= dial <= 1:
        raise ValueError(f"diversity must be one number from 0 (relevance alone) to 1, not {diversity!r}.")
    is_open = similarity.diagonal > 0
    is_open[given] = is_open[banned] = False
    if dial == 0:
        ranked = np.argsort(-relevance, kind="stable")
        return ranked[is_open[ranked]][:k]
    share = np.clip(relevance / (relevance[is_open].max(initial=0.0) or 1.0), LEAST_RELEVANCE, 1)
    # At δ = 1 relevance still breaks ties.
    worth = np.maximum(share ** max((1 - dial) / dial, 1e-6), LEAST_WORTH * share)
    return greedy_order(similarity, worth * is_open, k, given)

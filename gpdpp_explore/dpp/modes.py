"""The likeliest subset. Finding it is NP-hard, so only `exact_mode` is sure to. Ties go to the smaller set."""

from typing import TYPE_CHECKING

import numpy as np

from .._core.checks import Array, Indices, Seed, as_generator
from .constraints import Constrained
from .exchange import polished
from .greedy import TIE, greedy_order
from .softmax import ascent, rounded
from .subsets import LISTING_LIMIT

if TYPE_CHECKING:
    from .process import DPP

STARTS = 10
SOFTMAX_RANK = 2000
# Up to this many items, `mode` tries many starts.
THOROUGH = 150


def greedy_mode(d: "DPP", k: int | None = None) -> Indices:
    """Y ← Y ∪ argmaxᵢ det L_{Y ∪ i}: adds the item of highest gain, again and again.

    Args:
        d: The DPP.
        k: The number of items. Without it, the search ends when no gain is above 1.
    """
    return _greedy(problem_of(d), k)


def greedy_steps(d: "DPP", k: int | None = None) -> Indices:
    """The items that `greedy_mode` adds, in their order."""
    problem = problem_of(d)
    return greedy_order(problem.L, _worth(problem), None if k is None else k - len(problem.include), problem.include)


def exact_mode(d: "DPP", k: int | None = None) -> Indices:
    """argmax det L_Y, by trying every subset.

    Args:
        d: The DPP.
        k: If given, the number of items.
    """
    problem = problem_of(d)
    if problem.L.size > LISTING_LIMIT:
        raise ValueError(
            f"d has {problem.L.size:,} items, past the limit of {LISTING_LIMIT} for trying all subsets. Use d.mode()."
        )
    logs = problem.all_log_minors()
    sizes = np.bitwise_count(np.arange(len(logs)))
    if k is not None:
        problem.require_rank(problem.check_size(k), int(sizes[logs > -np.inf].max()))
        logs[sizes != k] = -np.inf
    tied = np.flatnonzero(logs >= logs.max() - TIE)
    return np.flatnonzero(tied[sizes[tied].argmin()] >> np.arange(problem.L.size) & 1)


def softmax_mode(d: "DPP", rng: Seed = 0) -> Indices:
    """argmax log det(diag(y) (L − I) + I) over y in [0, 1]ᴺ, from ten starts, rounded to the best subset.

    Args:
        d: The DPP.
        rng: A seed or a generator.
    """
    problem, generator = problem_of(d), as_generator(rng)
    if min(problem.L.size, problem.L.width) > SOFTMAX_RANK:
        raise ValueError(
            f"d has {problem.L.size:,} items, past the limit of {SOFTMAX_RANK:,} for the softmax extension. "
            "Use d.mode(), or DPP.from_features with fewer features than that."
        )
    hopeful = np.flatnonzero(problem.rest.diagonal > 1 + TIE)  # no other item can raise the determinant
    if not hopeful.size:
        return problem.include.copy()
    A, found = problem.rest.features(hopeful), []
    if A.shape[1] > len(A):
        A = np.linalg.qr(A.T).R.T
    for start in generator.random((STARTS, len(A))):
        chosen = hopeful[rounded(A, ascent(A, start)[-1])]
        # Greedy among them drops any that only tie.
        found.append(_greedy(problem, None, problem.L.diagonal * np.isin(np.arange(problem.L.size), chosen)))
    return _best(problem, found)


def best_mode(d: "DPP", k: int | None) -> Indices:
    problem = problem_of(d)
    if problem.L.size <= LISTING_LIMIT:
        return exact_mode(d, k)
    found = [_greedy(problem, k)]
    if problem.L.size <= THOROUGH:
        count = len(found[0]) - len(problem.include)
        # Greedy on shaken qualities reaches other hills.
        for shake in np.exp(np.random.default_rng(0).normal(0, 0.7, (2 * STARTS, problem.L.size))):
            if len(order := greedy_order(problem.L, _worth(problem) * shake, count, problem.include)) == count:
                found.append(np.append(problem.include, order))
        if k is None:
            found.append(softmax_mode(d))
    return _best(problem, [polished(problem, items, keep_size=k is not None) for items in found])


def _worth(problem: Constrained) -> Array:
    return problem.L.diagonal * problem.free


def _greedy(problem: Constrained, k: int | None, worth: Array | None = None) -> Indices:
    count = None if k is None else problem.check_size(k) - len(problem.include)
    order = greedy_order(problem.L, _worth(problem) if worth is None else worth, count, problem.include)
    items = np.sort(np.append(problem.include, order))
    problem.require_rank(k or 0, len(items))
    return items


def _best(problem: Constrained, found: list[Indices]) -> Indices:
    values = np.array([problem.L.log_minor(items) for items in found])
    return np.sort(min((found[i] for i in np.flatnonzero(values >= values.max() - TIE)), key=len))


def problem_of(d: "DPP") -> Constrained:
    if not isinstance(problem := getattr(d, "_problem", None), Constrained):
        raise ValueError(f"d must be a DPP, such as dpp.DPP(L), not a {type(d).__name__}.")
    return problem

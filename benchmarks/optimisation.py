"""`gp.minimize` beside scikit-optimize's `gp_minimize`, on one thread: python -m benchmarks.optimisation"""

import time
import warnings

import numpy as np
from skopt import benchmarks, gp_minimize
from threadpoolctl import threadpool_limits

from benchmarks.timing import processor, verdict
from gpdpp_explore import gp

SEEDS = 20
# The function, its box, the number of calls, and its least value.
PROBLEMS = {
    "Branin": (benchmarks.branin, [(-5.0, 10.0), (0.0, 15.0)], 30, 0.397887357729739),
    "Hartmann-6": (benchmarks.hart6, [(0.0, 1.0)] * 6, 80, -3.322368011415515),
}
RIVALS = {
    "gpdpp-explore": lambda f, box, calls, seed: gp.minimize(f, box, calls, rng=seed).y,
    "scikit-optimize": lambda f, box, calls, seed: gp_minimize(f, box, n_calls=calls, random_state=seed).fun,
}


def compare(name, function, box, calls, least):
    print(f"{name}, {calls} calls, medians over {SEEDS} seeds")
    results = {rival: [] for rival in RIVALS}
    for seed in range(SEEDS):
        for rival, run in RIVALS.items():
            start = time.perf_counter()
            results[rival].append((run(function, box, calls, seed) - least, time.perf_counter() - start))
    ours, theirs = medians = [np.median(each, axis=0) for each in results.values()]
    for rival, (regret, seconds) in zip(RIVALS, medians, strict=True):
        print(f"  {rival:<20}regret {regret:.2g} in {seconds:.1f} s")
    verdict("their regret over ours", theirs[0] / ours[0], 1)
    verdict("their time over ours", theirs[1] / ours[1], 3)


if __name__ == "__main__":
    print(processor())
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        for name, problem in PROBLEMS.items():
            compare(name, *problem)

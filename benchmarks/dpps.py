"""Sampling and modes beside DPPy and pyversity, on one thread: python -m benchmarks.dpps"""

import multiprocessing
import resource
import time

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.timing import processor, race, verdict
from gpdpp_explore import dpp, kernels

OURS = "gpdpp-explore"
DPPY_MODES = ("GS", "GS_bis")


def compare(rivals, target, rounds):
    times = race(rivals, rounds)
    verdict("against the fastest peer", min(t for name, t in times.items() if name != OURS) / times[OURS], target)


def repeated_samples(k):
    from dppy.finite_dpps import FiniteDPP

    L = kernels.RBF(0.05)(np.random.default_rng(0).random((1000, 2)))
    ours, theirs = dpp.DPP(L), FiniteDPP("likelihood", L=L)
    rng, state = np.random.default_rng(0), np.random.RandomState(0)
    print(f"Ten samples after the first, N = 1000, {f'k = {k}' if k else f'about {ours.expected_size():.0f} items'}")

    def dppy(mode):
        draw = theirs.sample_exact_k_dpp if k else theirs.sample_exact
        return lambda: [draw(*[k][: bool(k)], mode=mode, random_state=state) for _ in range(10)]

    # KuTa12 orthogonalises again at every step, and Chol takes N³. Both are far slower.
    rivals = {f"DPPy {mode}": dppy(mode) for mode in DPPY_MODES}
    compare({OURS: lambda: [ours.sample(k, rng) for _ in range(10)], **rivals}, 2.5, rounds=5)


def many_items():
    return np.random.default_rng(0).standard_normal((100_000, 30))


def peak_megabytes():
    dpp.DPP.from_features(many_items()).sample(rng=0)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def million_items():
    d = dpp.DPP.from_kernel(kernels.RBF(5), x := np.random.default_rng(0).standard_normal((1_000_000, 32)))
    start = time.perf_counter()
    assert len(x[d.mode(50)]) == 50
    return time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def from_features():
    from dppy.finite_dpps import FiniteDPP

    print("One sample from features, set-up included, N = 100,000, d = 30")
    A = many_items()

    def dppy(mode):
        return lambda: FiniteDPP("likelihood", L_gram_factor=A.T).sample_exact(mode=mode, random_state=0)

    rivals = {f"DPPy {mode}": dppy(mode) for mode in DPPY_MODES}
    compare({OURS: lambda: dpp.DPP.from_features(A).sample(rng=0), **rivals}, 8, rounds=5)


def greedy(diversity):
    import pyversity

    print(f"Greedy mode, set-up included, N = 5000, d = 384, k = 100, at pyversity's diversity {diversity}")
    rng = np.random.default_rng(0)
    embeddings, scores = rng.standard_normal((5000, 384)), rng.random(5000)
    quality = np.exp((1 - diversity) * (scores - scores.mean()) / scores.std())
    A, single = embeddings * (quality / np.linalg.norm(embeddings, axis=1))[:, None], embeddings.astype(np.float32)
    rivals = {
        OURS: lambda: dpp.greedy_mode(dpp.DPP.from_features(A), 100),
        "pyversity, in its own float32": lambda: pyversity.dpp(single, scores, 100, diversity).indices,
    }
    compare(rivals, 1.5, rounds=9)
    print(
        "  log-determinants:", *(f"{np.linalg.slogdet(A[Y] @ A[Y].T)[1]:.6f}" for Y in (f() for f in rivals.values()))
    )


def true_modes(trials=200):
    print(f"How often the true mode is found, in {trials} random DPPs of 10 to 14 items")
    rng = np.random.default_rng(0)
    families = {
        "Gaussian features": lambda n: dpp.DPP.from_features(rng.standard_normal((n, n))),
        "low rank": lambda n: dpp.DPP.from_features(rng.standard_normal((n, n // 2))),
        "points in a plane": lambda n: dpp.DPP(kernels.RBF(0.3, rng.uniform(2, 10))(rng.random((n, 2)))),
    }
    for name, family in families.items():
        found = []
        for d in map(family, rng.integers(10, 15, trials)):
            best = d.log_probability(dpp.exact_mode(d))
            found.append([d.log_probability(f(d)) > best - 1e-8 for f in (dpp.softmax_mode, dpp.greedy_mode)])
        print("  {:<20}softmax {:.0%} (target 90%), greedy {:.0%}".format(name, *np.mean(found, axis=0)))


if __name__ == "__main__":
    print(processor())
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(f"A process that samples from 100,000 × 30 peaks at {pool.apply(peak_megabytes):.0f} MB (target 300)")
        print("The mode of 50 in 1,000,000 × 32: {:.0f} s, {:.2f} GB (target 1.5)".format(*pool.apply(million_items)))
    with threadpool_limits(1):
        repeated_samples(None)
        repeated_samples(100)
        from_features()
        greedy(0.5)
        greedy(0.95)
        true_modes()

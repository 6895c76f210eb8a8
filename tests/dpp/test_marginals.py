"""Marginal kernels, k-DPP probabilities, and DPPs from kernels, against lists of all subsets."""

import tracemalloc

import numpy as np
import pytest

from gpdpp_explore import dpp, kernels

RNG = np.random.default_rng(0)
X, QUALITY, KERNEL = RNG.random((6, 2)), RNG.uniform(0.5, 2, 6), kernels.RBF(0.4)
L = QUALITY[:, None] * KERNEL(X) * QUALITY
SUBSETS = [[i for i in range(6) if bits >> i & 1] for bits in range(64)]
DPPS = [dpp.DPP(L), dpp.DPP.from_kernel(KERNEL, X, QUALITY), dpp.DPP.from_marginals(L @ np.linalg.inv(L + np.eye(6)))]


@pytest.mark.parametrize("d", DPPS)
@pytest.mark.parametrize(("include", "exclude"), [([], []), ([1], [4])])
def test_probabilities_are_sums_over_the_list(d, include, exclude):
    allowed = [set(include) <= set(Y) and not set(exclude) & set(Y) for Y in SUBSETS]
    weights = allowed * np.array([np.linalg.det(L[np.ix_(Y, Y)]) for Y in SUBSETS])
    d, of_three = d.condition(include, exclude), weights * [len(Y) == 3 for Y in SUBSETS]
    inclusions = [sum(w for w, Y in zip(weights, SUBSETS, strict=True) if set(A) <= set(Y)) for A in SUBSETS]
    for values in (
        [d.inclusion_probability(A) for A in SUBSETS],
        [np.linalg.det(d.marginal_kernel()[np.ix_(A, A)]) for A in SUBSETS],
    ):
        np.testing.assert_allclose(values, inclusions / weights.sum(), atol=1e-12)
    np.testing.assert_allclose([d.probability(Y, k=3) for Y in SUBSETS], of_three / of_three.sum(), atol=1e-12)


@pytest.mark.parametrize("shares", [[1, 1, 1, 0, 0, 0], [1, 1, 0.6, 0.01, 0, 0], [0] * 6])
def test_a_marginal_kernel_may_have_eigenvalues_of_one_and_zero(shares):
    V = np.linalg.qr(RNG.normal(size=(6, 6))).Q
    d = dpp.DPP.from_marginals(K := V * shares @ V.T)
    expected = [abs(np.linalg.det(K - np.diag(~np.isin(range(6), Y)))) for Y in SUBSETS]
    np.testing.assert_allclose([d.probability(Y) for Y in SUBSETS], expected, atol=1e-6)
    np.testing.assert_allclose(d.marginal_kernel(), K, atol=1e-8)
    assert all(shares.count(1) <= len(d.sample(rng=seed)) <= np.count_nonzero(shares) for seed in range(20))


@pytest.mark.parametrize("spread", [0.01, 1])
def test_lazy_greedy_takes_what_plain_greedy_takes(spread):
    x, quality = RNG.normal(size=(1500, 3)), np.exp(RNG.normal(0, spread, 1500))
    rest, chosen = quality[:, None] * kernels.RBF()(x) * quality, []
    for _ in range(60):
        chosen.append(best := rest.diagonal().argmax())
        rest -= np.outer(rest[best], rest[best] / rest[best, best])
    d = dpp.DPP.from_kernel(kernels.RBF(), x, quality)
    assert dpp.greedy_mode(d, 60).tolist() == sorted(chosen)
    np.testing.assert_allclose(d.gains(chosen), rest.diagonal(), atol=1e-9)


def test_a_mode_of_many_items_takes_memory_in_proportion_and_passes_the_width_of_x():
    x = RNG.normal(size=(20_000, 8))
    tracemalloc.start()
    d = dpp.DPP.from_kernel(kernels.RBF(2), x)
    assert len(d.mode(20)) == 20
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 25e6
    with pytest.raises(ValueError, match="from_features"):
        d.sample()
    assert len(dpp.DPP.from_kernel(kernels.RBF(2), x[:, 0]).sample(4, rng=0)) == 4


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: dpp.DPP.from_marginals(L), "at most 1"),
        (lambda: dpp.DPP.from_marginals([[0.5, 0.1], [0, 0.5]]), "K is not symmetric"),
        (lambda: dpp.DPP.from_kernel(KERNEL, X, -QUALITY), "quality has -"),
        (lambda: dpp.DPP.from_kernel(L, X), "must be a kernel"),
        (lambda: dpp.DPP.from_features(X).probability([0, 1, 2], k=3), "rank 2"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()

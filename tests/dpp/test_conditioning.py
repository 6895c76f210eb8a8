"""Features and conditions, against brute force over all subsets."""

import pickle
import tracemalloc

import numpy as np
import pytest
from scipy import stats

from gpdpp_explore import dpp
from gpdpp_explore.dpp import sampling
from tests.references import determinants

MEMBERS = (np.arange(128)[:, None] >> np.arange(7) & 1).astype(bool)
BUILDERS = [lambda A: dpp.DPP(A @ A.T), dpp.DPP.from_features]


def random_case(seed):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=(7, rng.integers(3, 10))) * np.exp(rng.normal(size=(7, 1)))
    A[6] = [A[6], A[0], 0 * A[0]][seed % 3]
    order = rng.permutation(6)
    include, exclude = order[: rng.integers(3)], order[3 : 3 + rng.integers(3)]
    possible = np.array([np.linalg.matrix_rank(A[row]) == row.sum() if row.any() else True for row in MEMBERS])
    weights = determinants(A @ A.T) * possible * MEMBERS[:, include].all(axis=1) * ~MEMBERS[:, exclude].any(axis=1)
    return A, include, exclude, weights / weights.sum()


@pytest.mark.parametrize("build", BUILDERS)
@pytest.mark.parametrize("seed", range(15))
def test_every_method_agrees_with_brute_force(build, seed):
    A, include, exclude, expected = random_case(seed)
    d = build(A).condition(include).condition(exclude=exclude)
    np.testing.assert_allclose(d.all_probabilities(), expected, atol=1e-9)
    np.testing.assert_allclose([d.probability(np.flatnonzero(row)) for row in MEMBERS], expected, atol=1e-9)
    np.testing.assert_allclose(d.inclusion_probabilities(), expected @ MEMBERS, atol=1e-9)
    assert d.expected_size() == pytest.approx(expected @ MEMBERS.sum(axis=1))
    assert d.volume([1, 2]) == pytest.approx(np.sqrt(np.linalg.det(A[1:3] @ A[1:3].T)))
    assert d.probability(d.mode()) == pytest.approx(expected.max())
    base = (1 << include).sum()
    gains = [0 if i in include else expected[base | 1 << i] / expected[base] for i in range(7)]
    np.testing.assert_allclose(d.gains(), gains, atol=1e-9)
    largest = MEMBERS[expected > 0].sum(axis=1).max()
    assert expected[(1 << d.sample(largest, rng=0)).sum()] > 0
    for beyond in (d.sample, d.mode, lambda k: dpp.greedy_mode(d, k)):
        with pytest.raises(ValueError, match=f"rank {largest}|only {largest} items"):
            beyond(largest + 1)


def assert_counts_match(draw, expected, draws=4000):
    counts = np.bincount([(1 << draw()).sum() for _ in range(draws)], minlength=len(expected))
    assert not counts[expected == 0].any()
    assert stats.chisquare(counts[expected > 0], draws * expected[expected > 0] / expected.sum()).pvalue > 0.01


@pytest.mark.parametrize("k", [None, 3])
def test_conditioned_samples_from_features(k):
    A, rng = np.random.default_rng(0).normal(size=(7, 5)) * 0.6, np.random.default_rng(0)
    d, sizes = dpp.DPP.from_features(A).condition([4], [1, 2]), MEMBERS.sum(axis=1)
    allowed = MEMBERS[:, 4] & ~MEMBERS[:, 1:3].any(axis=1) & (k is None or sizes == k)
    assert_counts_match(lambda: d.sample(k, rng), determinants(A @ A.T) * allowed)


def test_the_sampler_for_many_items_draws_the_same_distribution():
    rng = np.random.default_rng(0)
    V = np.linalg.qr(rng.normal(size=(5, 3)))[0]
    expected = determinants(V @ V.T) * (np.bitwise_count(np.arange(32)) == 3)
    assert_counts_match(lambda: sampling._by_rejection(V, rng), expected)


@pytest.mark.parametrize("scale", [1e-100, 1e-8, 1e8, 1e100])
def test_a_fixed_size_ignores_the_scale(scale):
    A = np.random.default_rng(0).normal(size=(30, 12))
    plain, scaled = (dpp.DPP.from_features(features).condition([3], [5]) for features in (A, scale * A))
    assert scaled.sample(6, rng=0).tolist() == plain.sample(6, rng=0).tolist()
    assert scaled.mode(6).tolist() == plain.mode(6).tolist()


def test_many_items_never_form_l():
    A = np.random.default_rng(0).normal(size=(50_000, 8))
    tracemalloc.start()
    d = dpp.DPP.from_features(A).condition([7], [9])
    subsets = d.sample(rng=0), d.mode(5), dpp.greedy_mode(d)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert all(7 in subset and 9 not in subset for subset in subsets)
    assert peak < 15 * A.nbytes
    assert pickle.loads(pickle.dumps(d)).sample(4, rng=1).tolist() == d.sample(4, rng=1).tolist()


def test_including_every_item_leaves_one_subset():
    d = dpp.DPP(np.eye(2)).condition([0, 1])
    assert (d.sample().tolist(), d.probability([0, 1]), d.expected_size()) == ([0, 1], 1, 2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda d: d.condition([1], [1]), "Item 1 is both"),
        (lambda d: d.condition(exclude=[1]).condition([1]), "Item 1 is both"),
        (lambda d: d.condition([0, 2]), "probability zero"),
        (lambda d: d.condition([0, 1]).sample(1), "k counts those"),
        (lambda d: d.condition([3]), "out of range"),
        (lambda d: dpp.DPP.from_features([[1, np.nan]]), "NaN"),
        (lambda d: dpp.DPP.from_features([[1e200]]), "overflow"),
        (lambda d: dpp.DPP(np.broadcast_to(1.0, (10_001, 10_001))), "from_features"),
        (lambda d: dpp.DPP.from_features(np.ones((10_001, 1))).L, "limit"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(dpp.DPP.from_features([[1, 0], [0, 1], [2, 0]]))


@pytest.mark.parametrize("build", BUILDERS)
def test_a_huge_quality_may_come_anywhere(build):
    A = np.random.default_rng(0).normal(size=(4, 4)) * [[1], [1], [1], [1e16]]
    last, first = (build(rows).inclusion_probabilities() for rows in (A, A[::-1]))
    np.testing.assert_allclose(last, first[::-1])
    assert build(A).all_probabilities().sum() == pytest.approx(1)


def test_single_precision_neither_hides_a_volume_nor_excuses_a_bad_matrix():
    K, items = np.exp(-0.5 * np.subtract.outer(*[np.arange(1000) / 20] * 2) ** 2), [500, 505, 510, 515]
    assert dpp.DPP(K.astype("f4")).volume(items) == pytest.approx(dpp.DPP(K).volume(items), rel=0.01)
    with pytest.raises(ValueError, match="semi-definite"):
        dpp.DPP(np.array([[1e6, 0, 0], [0, 1, 2], [0, 2, 1]], "f4"))

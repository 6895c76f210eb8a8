import numpy as np
import pytest
from autograd.test_util import check_grads

from gpdpp_explore import dpp, kernels
from gpdpp_explore.dpp import baskets, likelihood
from gpdpp_explore.dpp.observations import batched

SUBSETS = [np.array(subset, np.intp) for subset in ([0, 2], [0, 2], [1], [], [1, 3, 4])]


def assert_is_a_summit(value_of, parameters):
    top = value_of(parameters)
    for name, value in parameters.items():
        assert all(value_of(parameters | {name: value * factor}) < top for factor in (0.99, 1.01))


@pytest.mark.parametrize("unit", [1e-4, 1, 1e5])
def test_a_hidden_kernel_is_recovered_in_any_units(unit):
    rng, hidden = np.random.default_rng(0), kernels.RBF(0.2 * unit, 2)
    grounds = [unit * rng.random((size, 2)) for size in (15, 20, 25)]
    seen = [(x, d.sample(rng=rng)) for x in grounds for d in [dpp.DPP(hidden(x))] for _ in range(40)]
    fitted = dpp.fit_kernel(kernels.RBF(), seen)
    assert fitted.lengthscale == pytest.approx(hidden.lengthscale, rel=0.15)
    assert fitted.variance == pytest.approx(2, rel=0.3)
    assert_is_a_summit(
        lambda p: sum(dpp.DPP(kernels.RBF(**p)(x)).log_probability(Y) for x, Y in seen), fitted.parameters
    )


def test_fixed_parameters_stay_and_the_callback_can_stop():
    steps, seen = [], [(np.arange(5), subset) for subset in SUBSETS]
    fitted = dpp.fit_kernel(kernels.RBF(0.7), seen, fixed=["lengthscale"], callback=lambda s: steps.append(s) or True)
    assert fitted.lengthscale == 0.7
    (step,) = steps
    d = dpp.DPP(step.model(np.arange(5)))
    assert step.log_marginal_likelihood == pytest.approx(sum(map(d.log_probability, SUBSETS)))


def test_a_conditional_dpp_is_relevance_similarity_relevance_and_is_recovered():
    rng, hidden = np.random.default_rng(0), dpp.ConditionalDPP(kernels.RBF(0.4, 3), kernels.RBF(0.15))
    items = rng.random((20, 2))
    g = 3 * np.exp(-((items - 0.5) ** 2).sum(axis=1) / 0.32)
    np.testing.assert_allclose(hidden.given(items, [0.5, 0.5]).L, np.diag(g) @ hidden.similarity(items) @ np.diag(g))
    seen = [(items, query, hidden.given(items, query).sample(rng=rng)) for query in rng.random((120, 2))]
    fitted = dpp.ConditionalDPP(kernels.RBF(), kernels.RBF()).fit(seen)
    found = {
        "reach": fitted.relevance.lengthscale,
        "top": fitted.relevance.variance,
        "ℓ": fitted.similarity.lengthscale,
    }
    assert list(found.values()) == pytest.approx([0.4, 3, 0.15], rel=0.2)

    def value_of(p):
        model = dpp.ConditionalDPP(kernels.RBF(p["reach"], p["top"]), kernels.RBF(p["ℓ"]))
        return sum(model.given(x, query).log_probability(Y) for x, query, Y in seen)

    assert_is_a_summit(value_of, found)


def test_the_written_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    A, G = rng.normal(size=(5, 5)), rng.random((3, 5))
    check_grads(lambda A: likelihood.log_minors(A @ A.T, batched(SUBSETS)), modes=["rev"], order=1)(A)
    check_grads(lambda A, G: likelihood.log_normalisers(A @ A.T, G), (0, 1), modes=["rev"], order=1)(A, G)
    value, gradient = baskets.log_likelihood(A, batched(SUBSETS), 5)
    d = dpp.DPP(A[:, :4] @ A[:, :4].T + np.diag(A[:, 4] ** 2))
    assert value == pytest.approx(sum(map(d.log_probability, SUBSETS)))
    nudged = [baskets.log_likelihood(A + step.reshape(5, 5), batched(SUBSETS), 5)[0] for step in 1e-7 * np.eye(25)]
    np.testing.assert_allclose(gradient.ravel(), (np.array(nudged) - value) / 1e-7, atol=1e-4)


@pytest.mark.parametrize("diagonal", [False, True])
def test_baskets_give_back_their_distribution(diagonal):
    rng = np.random.default_rng(0)
    hidden = dpp.DPP.from_features(rng.normal(size=(6, 3)))
    learned = dpp.fit_baskets([hidden.sample(rng=rng) for _ in range(3000)], 6, rank=4, diagonal=diagonal)
    assert np.abs(learned.all_probabilities() - hidden.all_probabilities()).sum() / 2 < 0.04


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: dpp.fit_kernel(kernels.RBF(), []), "empty"),
        (lambda: dpp.fit_kernel(kernels.RBF(), [np.arange(3)]), "features, subset"),
        (lambda: dpp.fit_kernel(kernels.RBF(), [([0, 1], [0]), ([1, 1], [0, 1])]), r"\[1\] has probability zero"),
        (lambda: dpp.fit_kernel(kernels.Linear(), [([0, 1, 3], [0, 1, 2])]), "probability zero.*rank"),
        (lambda: dpp.fit_kernel(kernels.RBF(), [([0, 1], [2])]), "out of range"),
        (lambda: dpp.fit_kernel(kernels.RBF(), [([0, 1], [0]), (np.eye(2), [0])]), "2 feature"),
        (lambda: dpp.fit_baskets(SUBSETS, 5, rank=2), r"baskets\[4\].*probability zero"),
        (lambda: dpp.fit_baskets(SUBSETS, 10_001, rank=2, diagonal=True), "limit"),
        (lambda: dpp.ConditionalDPP(kernels.RBF(), kernels.RBF()).given(np.eye(2), [1]), "query has 1"),
    ],
)
@pytest.mark.filterwarnings("ignore::gpdpp_explore.CaveatWarning")
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()

import numpy as np
import pytest

from gpdpp_explore import deep, dpp

RNG = np.random.default_rng(0)
X, COIN = RNG.normal(size=(200, 2)) * [1, 1e4], RNG.random(200) < 0.6
# Labels 0 and 1 exclude each other, 2 follows the input, and 3 is never seen.
Y = np.column_stack([COIN, ~COIN, X[:, 1] > 0, np.zeros(200)])


def fitted(**options):
    return deep.MultiLabelDPP(hidden=4, **options).fit(X[:120], Y[:120])


def test_repulsion_is_learned_and_the_methods_agree():
    trained, independent = fitted(), fitted(repel=False)
    assert trained.log_likelihood(X[120:], Y[120:]) > independent.log_likelihood(X[120:], Y[120:]) + 0.4
    each = [trained.dpp(x).log_probability(np.flatnonzero(y)) for x, y in zip(X[:20], Y[:20], strict=True)]
    assert trained.log_likelihood(X[:20], Y[:20]) == pytest.approx(np.mean(each), abs=1e-5)
    predicted = trained.predict(X[120:])
    assert [np.flatnonzero(row).tolist() for row in predicted] == [
        dpp.exact_mode(trained.dpp(x)).tolist() for x in X[120:]
    ]
    assert (predicted[:, :2].sum(axis=1) == 1).all()
    assert np.mean(predicted[:, 2:] == Y[120:, 2:]) > 0.95


def test_links_remove_and_add_repulsion():
    S = fitted(must_link=[(1, 0)], cannot_link=[(2, 3)]).similarity
    assert S[0, 1] ** 2 < 0.05
    assert S[2, 3] ** 2 > 0.95


@pytest.mark.parametrize(
    ("options", "labels", "cause"),
    [
        ({"must_link": [(0, 4)]}, Y, "label 4"),
        ({"must_link": [(0, 1)], "cannot_link": [(1, 0)]}, Y, "in both"),
        ({"cannot_link": (0, 1)}, Y, "list of pairs"),
        ({"cannot_link": [(1, 1)]}, Y, "more than once"),
        ({}, 2 * Y - 1, "0 or 1"),
        ({}, Y[1:], "199"),
        ({}, np.zeros((200, 201)), "limit"),
    ],
)
def test_bad_input_names_its_cause(options, labels, cause):
    with pytest.raises(ValueError, match=cause):
        deep.MultiLabelDPP(**options).fit(X, labels)

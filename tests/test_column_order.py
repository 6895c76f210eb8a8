"""A table's columns are known by their names, wherever a model meets a second table."""

import numpy as np
import pandas as pd
import pytest

from gpdpp_explore import deep, dpp, gp, kernels

X = pd.DataFrame(np.random.default_rng(0).uniform(0, 5, (30, 2)), columns=["a", "b"])
Y = np.sin(X.a) + 0.1 * np.cos(37 * X.b)
ARD = kernels.RBF([1, 3])


def briefly(step):
    return step.iteration == 3


USES = {
    "kernel": lambda T: ARD(X, T),
    "posterior": lambda T: gp.GaussianProcess(ARD).condition(X, Y).mean(T),
    "fitted model": lambda T: gp.GaussianProcess(ARD).fit(X, Y, callback=briefly).log_marginal_likelihood(T, Y),
    "inducing points": lambda T: gp.GaussianProcess(ARD, solver=gp.VFE(T[:5])).condition(X, Y).mean(X),
    "classifier": lambda T: gp.Classifier(ARD).fit(X, Y > 0, callback=briefly).condition(T, Y > 0).probabilities(X),
    "labels": lambda T: deep.MultiLabelDPP(hidden=2).fit(X, X > 2, briefly).log_likelihood(T, T > 2),
    "query": lambda T: dpp.ConditionalDPP(ARD, ARD).given(X, T.iloc[0]).L,
    "observations": lambda T: dpp.fit_kernel(ARD, [(X, [0, 1]), (T, [2, 5])], callback=briefly).lengthscale,
}


@pytest.mark.parametrize("use", USES)
def test_another_order_gives_the_same_result(use):
    np.testing.assert_array_equal(USES[use](X[["b", "a"]]), USES[use](X))


def test_other_names_go_by_position_unless_one_is_out_of_place():
    posterior = gp.GaussianProcess(ARD).condition(X, Y)
    np.testing.assert_array_equal(posterior.mean(X.set_axis(["u", "v"], axis=1)), posterior.mean(X.to_numpy()))
    with pytest.raises(ValueError, match=r"columns \['b', 'c'\], but the model knows \['a', 'b'\]"):
        posterior.mean(X.set_axis(["b", "c"], axis=1))

"""A user's subclass gets no shortcut that only held for its parent."""

from dataclasses import dataclass

import autograd.numpy as anp
import numpy as np
import pytest
from scipy.stats import multivariate_normal

from gpdpp_explore import gp, kernels

kernel_class = dataclass(frozen=True, eq=False, repr=False)


@kernel_class
class Warped(kernels.RBF):
    def embed(self, x):
        return anp.tanh(x) / self.lengthscale


@kernel_class
class Wound(kernels.RBF):
    def embed(self, x):
        return anp.concatenate([anp.cos(x), anp.sin(x)], axis=1) / self.lengthscale


@kernel_class
class Raised(kernels.RBF):
    def evaluate(self, x1, x2):
        return super().evaluate(x1, x2) + anp.dot(x1, x2.T)


@kernel_class
class Heavy(kernels.RBF):
    def correlation(self, r2):
        return 1 / (1 + r2)


FORMULAS = {
    Warped: lambda a, b, ell: np.exp(-((np.tanh(a) - np.tanh(b)) ** 2) / (2 * ell**2)),
    Wound: lambda a, b, ell: np.exp((np.cos(a - b) - 1) / ell**2),
    Raised: lambda a, b, ell: np.exp(-((a - b) ** 2) / (2 * ell**2)) + a * b,
    Heavy: lambda a, b, ell: 1 / (1 + (a - b) ** 2 / ell**2),
}
EVEN = np.linspace(-3, 3, 40)


@pytest.mark.parametrize("x", [EVEN, EVEN + np.sin(7 * EVEN) / 20], ids=["even", "uneven"])
@pytest.mark.parametrize("kind", FORMULAS)
def test_a_fit_sees_the_kernel_as_it_is_written(kind, x):
    y, steps = np.sin(x) + np.random.default_rng(0).normal(0, 0.1, len(x)), []
    model = gp.GaussianProcess(kind(), mean=0).fit(x, y, restarts=0, fixed=["variance"], callback=steps.append)
    K = FORMULAS[kind](x[:, None], x, model.kernel.lengthscale)
    truth = multivariate_normal(cov=K + model.noise**2 * np.eye(len(x))).logpdf(y)
    assert (steps[-1].log_marginal_likelihood, model.log_marginal_likelihood(x, y)) == pytest.approx((truth, truth))
    np.testing.assert_allclose(model.kernel.diag(x), K.diagonal())


@pytest.mark.parametrize("kind", FORMULAS)
def test_a_solver_takes_it_only_if_its_assumption_holds(kind):
    assert kind().stationary == (kind in (Wound, Heavy))
    assert not kind().separable
    with pytest.raises(ValueError, match="no spectrum"):
        gp.GaussianProcess(kind(), solver=gp.RandomFourier()).condition(EVEN, EVEN)

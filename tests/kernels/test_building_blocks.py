"""Multiples, columns, several outputs, and a kernel of one's own."""

from dataclasses import dataclass

import autograd.numpy as anp
import numpy as np
import pytest
from scipy import special

from gpdpp_explore import CaveatWarning, dpp, gp, kernels, save
from gpdpp_explore.kernels import RBF, Constant, Coregion, Kernel, Linear, Parameter, Periodic, Radial

X = np.random.default_rng(0).uniform(0, 3, (12, 3))
T = np.linspace(0, 6, 40)
Y = np.sin(T) + np.random.default_rng(0).normal(0, 0.1, 40)


@dataclass(frozen=True)
class Cauchy(Radial):
    lengthscale: float = Parameter("Lengthscale", "ℓ", x_power=1).field(1.0)
    variance: float = Parameter("Variance", "σ²", y_power=2).field(1.0)

    def correlation(self, r2):
        return 1 / (1 + r2)


@dataclass(frozen=True)
class Brownian(Kernel):
    rate: float = Parameter("Rate", "r", y_power=2, x_power=-1).field(1.0)

    def evaluate(self, x1, x2):
        return self.rate * anp.minimum(x1[:, :1], x2[:, 0])


BUILT_IN = [
    RBF([1, 2, 3]), kernels.Matern(nu=0.5), kernels.RationalQuadratic(), Periodic(), kernels.LocalPeriodic(), Linear(),
    kernels.SpectralMixture([1, 2], [0.5, 3]), Constant(2), (RBF() + Linear()) * Periodic().on(1),
]  # fmt: skip


@pytest.mark.parametrize("kernel", [*BUILT_IN, Cauchy(), Brownian()], ids=lambda k: k.outline)
def test_every_kernel_passes_the_check_and_can_be_scaled_and_restricted(kernel):
    kernels.check(kernel)
    for scaled in (66**2 * kernel, kernel * 66**2, np.float64(66**2) * kernel):
        np.testing.assert_allclose(scaled(X), 66**2 * kernel(X))
    np.testing.assert_allclose(kernel.on(3, 0, 1)(np.hstack([X[:, 1:], X[:, :1], X[:, :1]])), kernel(X))


@pytest.mark.parametrize("solver", [gp.Exact(), gp.VFE(20), gp.Toeplitz(), gp.KISS(80), gp.Kronecker()])
def test_a_kernel_of_ones_own_is_fitted_by_every_solver_that_suits_it(solver):
    built_in = gp.GaussianProcess(kernels.RationalQuadratic(alpha=1)).fit(T, Y, 0, fixed=["alpha"])
    own = gp.GaussianProcess(Cauchy(), solver=solver).fit(T, Y, restarts=0)
    assert own.kernel.lengthscale == pytest.approx(np.sqrt(2) * built_in.kernel.lengthscale, rel=0.02)


def test_one_output_fills_the_gap_in_another():
    x = np.column_stack([np.append(T, T[:15]), np.repeat([0, 1], [40, 15])])
    y = np.append(Y, -2 * np.sin(T[:15]) + Y[15:30] - np.sin(T[15:30]))
    kernel = RBF().on(0) * Coregion(2).on(1)
    B, outputs = Coregion(2).covariance, x[:, 1].astype(int)
    np.testing.assert_allclose(kernel(x), RBF()(x[:, 0]) * B[np.ix_(outputs, outputs)])
    posterior = gp.GaussianProcess(kernel, mean=0).fit(x, y).condition(x, y)
    np.testing.assert_allclose(posterior.mean(np.column_stack([T, np.ones(40)])), -2 * np.sin(T), atol=0.35)
    with pytest.raises(ValueError, match="2 in row 0"):
        posterior.mean([[0, 2]])


def own(formula, **more):
    field = {"__annotations__": {"size": float}, "size": Parameter("Size", "s").field(1.0)}
    return dataclass(frozen=True)(type("Own", (Kernel,), field | {"evaluate": formula} | more))()


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        (own(lambda k, a, b: k.size * a[:, :1] * b[:, 0] ** 2), "not symmetric"),
        (own(lambda k, a, b: k.size * anp.abs(a[:, :1] - b[:, 0])), "not positive semi-definite"),
        (own(lambda k, a, b: k.size * a @ b.T, evaluate_diagonal=lambda k, x: np.ones(len(x))), "diagonal"),
        (own(lambda k, a, b: special.expit(k.size) * a @ b.T), "autograd.numpy"),
        (own(lambda k, a, b: anp.exp(-anp.sqrt((a[:, :1] - b[:, 0]) ** 2 / k.size))), "square root"),
    ],
)
def test_the_check_names_the_fault(kernel, cause):
    with pytest.raises(ValueError, match=cause):
        kernels.check(kernel)


def test_a_forgotten_decorator_or_declaration_gets_a_plain_message():
    class Undecorated(Brownian):
        shift: float = Parameter("Shift", "c").field(1.0)

    @dataclass(frozen=True)
    class Undeclared(Brownian):
        shift: float = 1.0

    with pytest.raises(ValueError, match="@dataclass"):
        Undecorated()
    with pytest.warns(CaveatWarning, match="shift is not declared"):
        gp.GaussianProcess(Undeclared()).fit(T, Y, restarts=0, fixed=["noise"])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: -1 * RBF(), "positive"),
        (lambda: RBF().on(3)(X), "column 3"),
        (lambda: RBF().on(0, 0), "each once"),
        (lambda: Coregion(2)(X), r"\.on\(2\)"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_values_that_an_init_sets_are_never_lost_in_silence(tmp_path):
    class Classic(Kernel):
        def __init__(self, rate=1.0):
            self.rate = rate

        evaluate = Brownian.evaluate

    with pytest.warns(CaveatWarning, match="@dataclass"):
        assert gp.GaussianProcess(Classic(0.2)).fit(T, Y, restarts=0, fixed=["noise"]).kernel.rate == 0.2
    with pytest.raises(ValueError, match="frozen dataclass"):
        save(Classic(0.2), tmp_path / "file")


@pytest.mark.parametrize(
    "call",
    [
        lambda: gp.GaussianProcess(Brownian()).condition(T, Y).band([-1]),
        lambda: gp.LatentGP(Brownian(), gp.likelihoods.Poisson()).condition(T - 3, T // 1),
        lambda: dpp.DPP.from_kernel(Brownian(), T - 3),
    ],
)
def test_inputs_at_which_a_kernel_does_not_hold_are_refused(call):
    with pytest.raises(ValueError, match="not positive semi-definite"):
        call()

"""Deep kernels beside a fitted RBF, and a step of training beside GPyTorch's: python -m benchmarks.deep_kernels"""

import warnings
from itertools import pairwise

import gpytorch
import numpy as np
import torch
from autograd import value_and_grad
from threadpoolctl import threadpool_limits

from benchmarks.timing import race, verdict
from gpdpp_explore import data, deep, gp, kernels
from gpdpp_explore.gp.scores import rmse


def step(seed):
    rng = np.random.default_rng(seed)
    x, x_test = rng.uniform(-1, 1, (100, 1)), np.linspace(-1, 1, 500)[:, None]
    return x, np.sign(x[:, 0]) + rng.normal(0, 0.1, 100), x_test, np.sign(x_test[:, 0])


def rotated(seed):
    x, y = data.rotated_digits(5000, seed)
    return x[:4000], y[:4000], x[4000:], y[4000:]


def test_error(model, x, y, x_test, y_test):
    return rmse(model.condition(x, y).mean(x_test), y_test)


def steps():
    """The defaults were chosen on seeds from 100."""
    for name, kernel in (
        ("deep", deep.DeepKernel(kernels.RBF(), deep.Network([1, 32, 32, 2]))),
        ("RBF", kernels.RBF()),
    ):
        errors = [test_error(gp.GaussianProcess(kernel).fit(*task[:2]), *task) for task in map(step, range(5))]
        print(f"The step, {name}: test RMSE {np.mean(errors):.3f}, from {np.round(errors, 3)}")
    one_step([1, 32, 32, 2], *step(0)[:2])


def digits():
    x, y, *test = rotated(1)
    network, plain = deep.DeepKernel(kernels.RBF(1, 1000), deep.Network([196, 32, 2]), 20), kernels.RBF(5, 1000)
    # The points to condition on, those to fit on, and the solver.
    cases = {
        "deep, 40 inducing points": (network, 4000, 4000, gp.VFE(x[:40])),
        "RBF, 40 inducing points": (plain, 4000, 4000, gp.VFE(x[:40])),
        "RBF, 200 inducing points": (plain, 4000, 4000, gp.VFE(x[:200])),
        "RBF, exact, fitted on 1,000": (plain, 4000, 1000, gp.Exact()),
        "deep, exact": (network, 500, 500, gp.Exact()),
        "RBF, exact": (plain, 500, 500, gp.Exact()),
    }
    for name, (kernel, n, seen, solver) in cases.items():
        model = gp.GaussianProcess(kernel, 15, solver=solver)
        model = model.fit(x[:seen], y[:seen], restarts=0, callback=lambda step: step.iteration == 60)
        print(f"{n:,} rotated digits, {name}: test RMSE {test_error(model, x[:n], y[:n], *test):.1f}°")
    one_step([196, 32, 2], x[:500], y[:500])


def one_step(widths, x, y):
    print(f"  The marginal likelihood and its gradient, n = {len(x)}")
    y = y / y.std()
    kernel, objective = deep.DeepKernel(kernels.RBF(), deep.Network(widths)), gp.Exact().objective(x, y)
    ours = value_and_grad(lambda values: objective(kernel.bind(values), values["noise"], 0.0))

    layers = [torch.nn.Linear(*pair) for pair in pairwise(widths)]
    for layer, weights in zip(layers, kernel.network.layers, strict=True):
        layer.weight.data, layer.bias.data = torch.tensor(weights[:-1].T.copy()), torch.tensor(weights[-1])

    class Theirs(gpytorch.models.ExactGP):
        def __init__(self):
            super().__init__(torch.tensor(x), torch.tensor(y), gpytorch.likelihoods.GaussianLikelihood())
            self.network = torch.nn.Sequential(*[part for layer in layers for part in (layer, torch.nn.Tanh())][:-1])
            self.kernel = gpytorch.kernels.ScaleKernel(gpytorch.kernels.RBFKernel())
            self.kernel.outputscale, self.kernel.base_kernel.lengthscale, self.likelihood.noise = 1.0, 1.0, 0.09

        def forward(self, x):
            return gpytorch.distributions.MultivariateNormal(torch.zeros(len(x)), self.kernel(self.network(x)))

    model = Theirs()
    likelihood = gpytorch.mlls.ExactMarginalLogLikelihood(model.likelihood, model)

    def theirs():
        model.zero_grad()
        with gpytorch.settings.debug(False):
            (value := likelihood(model(*model.train_inputs), model.train_targets)).backward()
        return len(y) * value.item()

    rivals = {"gpdpp-explore": lambda: ours(kernel.parameters | {"noise": 0.3})[0], "GPyTorch": theirs}
    np.testing.assert_allclose(*(run() for run in rivals.values()), rtol=1e-5)
    times = race(rivals, 15)
    verdict("against GPyTorch", times["GPyTorch"] / times["gpdpp-explore"], 1)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    torch.set_default_dtype(torch.float64)
    with threadpool_limits(1):
        steps()
        digits()

"""The solvers for large data beside their peers, on one thread: python -m benchmarks.solvers

The work is to condition with given parameters and predict. An error is the RMSE of the mean against the true function.
"""

import warnings

import GPy
import gpytorch
import numpy as np
import torch
from GPy.inference.latent_function_inference import FITC, VarDTC
from scipy import linalg
from sklearn.kernel_approximation import RBFSampler
from sklearn.linear_model import Ridge
from threadpoolctl import threadpool_limits

from benchmarks.million import LENGTHSCALE, NOISE, X_NEW, scattered, truth
from benchmarks.timing import processor, race, verdict
from gpdpp_explore import gp, kernels
from gpdpp_explore._core.grids import all_points

OURS = "gpdpp-explore"


def compare(rivals, target, rounds, expected=None):
    """Each rival returns its mean."""
    means = {}

    def recorded(name):
        return lambda: means.update({name: np.ravel(rivals[name]())})

    times = race({name: recorded(name) for name in rivals}, rounds)
    expected = truth(X_NEW) if expected is None else expected
    print("  errors:", ", ".join(f"{name} {np.sqrt(np.mean((m - expected) ** 2)):.6f}" for name, m in means.items()))
    verdict("against the fastest peer", min(t for name, t in times.items() if name != OURS) / times[OURS], target)


def ours(solver, x, y, x_new=X_NEW, variance=True):
    posterior = gp.GaussianProcess(kernels.RBF(LENGTHSCALE), NOISE, solver=solver).condition(x, y)
    if variance:
        posterior.variance(x_new)
    return posterior.mean(x_new)


class TorchGP(gpytorch.models.ExactGP):
    def __init__(self, x, y, kernel_of):
        super().__init__(torch.tensor(x), torch.tensor(y), gpytorch.likelihoods.GaussianLikelihood())
        self.likelihood.noise = NOISE**2
        self.kernel = kernel_of(self.likelihood)

    def forward(self, x):
        return gpytorch.distributions.MultivariateNormal(torch.zeros(len(x)), self.kernel(x))


def gpy_torch(x, y, kernel_of, variance=True, x_new=X_NEW):
    settings = gpytorch.settings
    with torch.no_grad(), settings.debug(False), settings.skip_posterior_variances(not variance):
        f = TorchGP(x, y, kernel_of).eval()(torch.tensor(x_new))
        return (f.mean, f.variance)[0].numpy()


def with_lengthscale(kernel):
    kernel.lengthscale = LENGTHSCALE
    return kernel


def inducing_points(solver, inference):
    print(f"{solver.__name__}, n = 100,000, m = 100: mean and variance at 300")
    (x, y), z = scattered(100_000), np.linspace(0, 100, 100)[:, None]

    def gpy():  # the inference alone, which spares it the model's gradients
        kernel = GPy.kern.RBF(1, lengthscale=LENGTHSCALE)
        posterior = inference().inference(
            kernel, x[:, None], z, GPy.likelihoods.Gaussian(variance=NOISE**2), y[:, None]
        )[0]
        return posterior._raw_predict(kernel, X_NEW[:, None], z)[0]

    def sparse(likelihood):
        return gpytorch.kernels.InducingPointKernel(
            with_lengthscale(gpytorch.kernels.RBFKernel()), torch.tensor(z), likelihood
        )

    compare({OURS: lambda: ours(solver(z), x, y), "GPy": gpy, "GPyTorch": lambda: gpy_torch(x, y, sparse)}, 3, rounds=5)


def random_features(frequencies, columns=1):
    print(f"Random features, n = 100,000 in {columns} column(s), {2 * frequencies} features: the mean at 300")
    x, y = scattered(100_000)
    # Any further column is noise, but takes away the shortcut for points on a line.
    x, x_new = (np.column_stack([t, np.random.default_rng(0).random((len(t), columns - 1))]) for t in (x, X_NEW))

    def scikit_learn():
        sampler = RBFSampler(gamma=0.5 / LENGTHSCALE**2, n_components=2 * frequencies, random_state=0)
        ridge = Ridge(NOISE**2, fit_intercept=False, copy_X=False).fit(sampler.fit_transform(x), y)
        return ridge.predict(sampler.transform(x_new))

    def waves(_):
        torch.manual_seed(0)
        return with_lengthscale(gpytorch.kernels.RFFKernel(frequencies, num_dims=columns))

    rivals = {
        OURS: lambda: ours(gp.RandomFourier(frequencies), x, y, x_new, variance=False),
        "scikit-learn": scikit_learn,
        "GPyTorch": lambda: gpy_torch(x, y, waves, variance=False, x_new=x_new),
    }
    compare(rivals, 1.5, rounds=3)


def kiss():
    print("KISS, n = 100,000, 1,000 nodes: the mean at 300")
    x, y = scattered(100_000)

    def interpolated(_):
        return gpytorch.kernels.GridInterpolationKernel(with_lengthscale(gpytorch.kernels.RBFKernel()), 1000, 1)

    rivals = {
        OURS: lambda: ours(gp.KISS(1000), x, y, variance=False),
        "GPyTorch": lambda: gpy_torch(x, y, interpolated, variance=False),
    }
    compare(rivals, 100, rounds=1)


def toeplitz():
    print("Toeplitz, n = 30,000: the mean at the data")
    x = np.linspace(0, 100, 30_000)
    y = truth(x) + NOISE * np.random.default_rng(0).standard_normal(len(x))

    def levinson():
        column = np.exp(-0.5 * (x / LENGTHSCALE) ** 2)
        column[column < 1e-30] = 0  # subnormal numbers would slow it down
        return y - NOISE**2 * linalg.solve_toeplitz(column + NOISE**2 * (x == 0), y)

    rivals = {OURS: lambda: ours(gp.Toeplitz(), x, y, x, variance=False), "SciPy's Levinson": levinson}
    compare(rivals, 20, rounds=3, expected=truth(x))


def kronecker():
    print("Kronecker, 500 × 500: mean and variance at 3 × 3 points; GPy's model adds gradients unasked")
    axis, new_axis = np.linspace(0, 100, 500), np.linspace(10, 90, 3)  # GPy's variance takes 2 MB a point
    x, x_new = all_points([axis, axis]), all_points([new_axis, new_axis])
    y = truth(x).prod(axis=1) + NOISE * np.random.default_rng(0).standard_normal(len(x))

    def gpy():
        factors = (GPy.kern.RBF(1, lengthscale=LENGTHSCALE) for _ in range(2))
        model = GPy.models.GPKroneckerGaussianRegression(
            axis[:, None], axis[:, None], y.reshape(500, 500), *factors, noise_var=NOISE**2
        )
        return model.predict(new_axis[:, None], new_axis[:, None])[0].reshape(3, 3).T

    compare({OURS: lambda: ours(gp.Kronecker(), x, y, x_new), "GPy": gpy}, 1.5, 7, truth(x_new).prod(axis=1))


if __name__ == "__main__":
    print(processor())
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    torch.set_default_dtype(torch.float64)
    with threadpool_limits(1):
        inducing_points(gp.VFE, VarDTC)
        inducing_points(gp.FITC, FITC)
        random_features(500)
        random_features(500, columns=2)
        toeplitz()
        kronecker()
        kiss()

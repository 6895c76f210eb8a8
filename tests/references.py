"""Slow, plain formulas that share no code with the package."""

import numpy as np

from gpdpp_explore import kernels


def covariance(kernel, a, b):
    """k(a, b) for two single inputs."""
    if isinstance(kernel, kernels.Sum | kernels.Product):
        values = [covariance(part, a, b) for part in kernel.parts]
        return np.sum(values) if isinstance(kernel, kernels.Sum) else np.prod(values)
    if isinstance(kernel, kernels.Linear):
        return kernel.bias + kernel.variance * np.dot(a - kernel.origin, b - kernel.origin)
    if isinstance(kernel, kernels.Periodic | kernels.LocalPeriodic):
        repeat = np.prod(np.exp(-2 * np.sin(np.pi * np.abs(a - b) / kernel.period) ** 2 / kernel.lengthscale**2))
        return kernel.variance * repeat * np.exp(-np.sum(((a - b) / getattr(kernel, "decay", np.inf)) ** 2) / 2)
    if isinstance(kernel, kernels.SpectralMixture):
        waves = zip(*np.broadcast_arrays(kernel.variance, kernel.lengthscale, kernel.period), strict=True)
        return sum(
            v * np.prod(np.exp(-((a - b) ** 2) / (2 * d**2)) * np.cos(2 * np.pi * (a - b) / p)) for v, d, p in waves
        )
    r = np.linalg.norm((a - b) / kernel.lengthscale)
    if isinstance(kernel, kernels.RBF):
        return kernel.variance * np.exp(-(r**2) / 2)
    if isinstance(kernel, kernels.RationalQuadratic):
        return kernel.variance * (1 + r**2 / (2 * kernel.alpha)) ** -kernel.alpha
    polynomial = {0.5: 1, 1.5: 1 + 3**0.5 * r, 2.5: 1 + 5**0.5 * r + 5 * r**2 / 3}[kernel.nu]
    return kernel.variance * polynomial * np.exp(-np.sqrt(2 * kernel.nu) * r)


def matrix(kernel, x1, x2):
    rows, columns = (np.reshape(x, (len(x), -1)) for x in (x1, x2))
    return np.array([[covariance(kernel, a, b) for b in columns] for a in rows])


def members(bits, size):
    return [item for item in range(size) if bits >> item & 1]


def determinants(L):
    """det L_Y for every subset, in the order of `all_probabilities`."""
    subsets = (members(bits, len(L)) for bits in range(2 ** len(L)))
    return np.array([np.linalg.det(L[np.ix_(subset, subset)]) for subset in subsets])


# Each works for inputs of any dimension.
KERNELS = [
    kernels.RBF(0.7, 1.3),
    kernels.Periodic(0.8, 1.7, 1.3),
    kernels.LocalPeriodic(0.8, 1.7, 2.1, 1.3),
    kernels.Matern(0.7, 1.3, nu=0.5),
    kernels.Matern(0.7, 1.3, nu=1.5),
    kernels.Matern(0.7, 1.3, nu=2.5),
    kernels.RationalQuadratic(0.7, 0.6, 1.3),
    kernels.Linear(0.4, 0.9, 0.3),
    kernels.SpectralMixture([0.7, 2.0], [1.7, 0.6], [1.3, 0.4]),
    kernels.Linear(0.4) + kernels.RBF(2.0) * kernels.Periodic(period=1.3) + kernels.Matern(0.5),
    (kernels.RBF(0.5) + kernels.Linear()) * kernels.Matern(3.0),
]
# These need two columns.
PER_AXIS_KERNELS = [
    kernels.RBF([0.5, 2.0]),
    kernels.Matern([0.5, 2.0], nu=0.5),
    kernels.RationalQuadratic([0.5, 2.0]),
    kernels.Periodic([0.5, 2.0], [1.3, 2.9]),
    kernels.LocalPeriodic([0.5, 2.0], [1.3, 2.9], [3.0, 1.0]),
    kernels.Linear(origin=[1.0, -1.0]),
]
CASES = [(kernel, columns) for kernel in KERNELS for columns in (1, 3)] + [(k, 2) for k in PER_AXIS_KERNELS]

"""The dense formula that every solver stands for, given its own covariances."""

import numpy as np
from scipy import stats


def noisy_wave(x, seed=0):
    x = np.reshape(x, (len(x), -1))
    return np.sin(x.sum(axis=1)) + 0.2 * np.random.default_rng(seed).standard_normal(len(x))


def assert_posterior(posterior, y, x_new, K_y, K_star, K_new, penalty=0.0, atol=1e-7):
    covariance = K_new - K_star @ np.linalg.solve(K_y, K_star.T)
    np.testing.assert_allclose(posterior.mean(x_new), K_star @ np.linalg.solve(K_y, y), atol=atol)
    np.testing.assert_allclose(posterior.covariance(x_new), covariance, atol=atol)
    np.testing.assert_allclose(posterior.variance(x_new), covariance.diagonal(), atol=atol)
    if penalty is not None:
        expected = stats.multivariate_normal(cov=K_y).logpdf(y) - penalty
        np.testing.assert_allclose(posterior.log_marginal_likelihood, expected, atol=100 * atol)


def assert_exact(model, x, x_new, atol=1e-7, penalty=0.0):
    k, y = model.kernel, noisy_wave(x)
    K_y = k(x) + model.noise**2 * np.eye(len(x))
    assert_posterior(model.condition(x, y), y, x_new, K_y, k(x_new, x), k(x_new), penalty, atol)


def assert_drawn_from(draws, mean, covariance):
    """To five standard errors."""
    error = 5 * covariance.diagonal().max() / np.sqrt(len(draws) / 2)
    np.testing.assert_allclose(draws.mean(axis=0), mean, atol=5 * np.sqrt(covariance.diagonal().max() / len(draws)))
    np.testing.assert_allclose(np.cov(draws.T), covariance, atol=error)

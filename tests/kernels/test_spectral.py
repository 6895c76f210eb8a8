import numpy as np
import pytest

from gpdpp_explore import kernels


def test_the_kernel_is_the_fourier_transform_of_its_spectrum():
    kernel = kernels.SpectralMixture([0.7, 2.0], [1.7, 0.6], [1.3, 0.4])
    f, r = np.linspace(-6, 6, 4001), np.linspace(0, 3, 7)
    transform = np.trapezoid(kernel.spectrum(f) * np.cos(2 * np.pi * f * r[:, None]), f)
    np.testing.assert_allclose(transform, kernel(r, [0])[:, 0], atol=1e-10)


def test_peaks_lie_where_they_were_put():
    kernel = kernels.SpectralMixture.from_peaks(frequency=[0.5, 2], height=[3, 1], width=[0.05, 0.1])
    np.testing.assert_allclose(kernel.spectrum([0.5, 0.55, 2, -2]), [3, 3 * np.exp(-0.5), 1, 1])


def test_components_must_agree_in_number():
    with pytest.raises(ValueError, match="one for each component"):
        kernels.SpectralMixture([1, 2], [1, 2, 3])

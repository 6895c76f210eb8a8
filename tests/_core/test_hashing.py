import numpy as np
import pytest

from gpdpp_explore import deep, gp, kernels


def network(number):
    return deep.Network([1, 1], layers=(np.array([[1.0], [number]]),))


@pytest.mark.parametrize(
    "holding", [network, lambda n: deep.DeepKernel(kernels.RBF(), network(n)), lambda n: gp.VFE([n, 1.0])]
)
def test_values_that_hold_equal_arrays_hash_alike(holding):
    assert holding(0.0) == holding(-0.0)
    assert hash(holding(0.0)) == hash(holding(-0.0)) != hash(holding(2.0))

import numpy as np

from gpdpp_explore import data


def test_airline_is_series_g():
    series = data.airline()
    np.testing.assert_allclose(series.x, 1949 + np.arange(144) / 12, rtol=1e-15)
    assert series.y[:3].tolist() == [112, 118, 132]
    assert (series.y.sum(), series.y.max(), series.y[-1]) == (40363, 622, 432)
    assert "Box and Jenkins" in series.credit

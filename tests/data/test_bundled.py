import numpy as np
import pytest

from gpdpp_explore import data


def test_airline_is_series_g():
    series = data.airline()
    np.testing.assert_allclose(series.x, 1949 + np.arange(144) / 12, rtol=1e-15)
    assert series.y[:3].tolist() == [112, 118, 132]
    assert (series.y.sum(), series.y.max(), series.y[-1]) == (40363, 622, 432)
    assert "Box and Jenkins" in series.credit


@pytest.mark.parametrize(
    ("load", "rows", "first", "last"),
    [(data.co2, 521, 1958 + 2 / 12, 2001 + 11 / 12), (data.nile, 100, 1871, 1970), (data.sunspots, 309, 1700, 2008)],
)
def test_the_examples_are_whole_and_credited(load, rows, first, last):
    series = load()
    assert (len(series.y), series.x[0], series.x[-1]) == pytest.approx((rows, first, last))
    assert (np.diff(series.x) > 0).all()
    assert series.credit

import numpy as np
import pytest

from gpdpp_explore import CaveatWarning, data, gp
from gpdpp_explore.gp import scores


def seasonal(x):
    return 0.05 * x + np.sin(2 * np.pi * x / 7.3) + 0.4 * np.cos(4 * np.pi * x / 7.3)


def test_finds_the_cycle_in_an_uneven_gappy_shuffled_series():
    rng = np.random.default_rng(0)
    x, x_new = rng.uniform(0, 100, 150), np.linspace(100, 115, 40)
    x = x[(x < 40) | (x > 55)]
    result = gp.forecast(x, seasonal(x) + rng.normal(0, 0.1, len(x)), x_new)
    assert result.periods[0] == pytest.approx(7.3, rel=0.01)
    assert scores.rmse(result.mean, seasonal(x_new)) < 0.15
    assert scores.coverage(result.lower, result.upper, seasonal(x_new)) == 1
    np.testing.assert_allclose(sum(result.components.values()), result.mean)


def test_units_do_not_matter_and_growing_swings_go_on_the_log_scale():
    series = data.airline()
    x, y, x_new = series.x[:96], series.y[:96], series.x[96:108]
    years = gp.forecast(x, y, x_new)
    seconds = gp.forecast(3.15e7 * (x - 1900), 1e-9 * y, 3.15e7 * (x_new - 1900))
    np.testing.assert_allclose([1e9 * seconds.mean, 1e9 * seconds.upper], [years.mean, years.upper], rtol=5e-3)
    assert years.log
    np.testing.assert_allclose(np.prod(list(years.components.values()), axis=0), years.mean)
    assert scores.rmse(years.mean, series.y[96:108]) < scores.rmse(y[-12:], series.y[96:108]) / 2


def test_noise_has_no_cycle_and_its_band_is_calibrated():
    y = np.random.default_rng(0).normal(50, 2, 1120)
    result = gp.forecast(np.arange(120), y[:120], np.full(1000, 125))
    assert result.periods == ()
    assert 0.9 < scores.coverage(result.lower, result.upper, y[120:]) < 0.99


@pytest.mark.parametrize("level", [0, 7, -1e9])
def test_a_constant_stays_constant(level):
    result = gp.forecast(np.arange(20), np.full(20, level), [20, 40])
    np.testing.assert_allclose([result.lower, result.mean, result.upper], level, rtol=1e-4, atol=1e-4)


def test_a_line_goes_on_and_a_very_short_series_is_called_a_guess():
    np.testing.assert_allclose(gp.forecast(np.arange(30), 3.0 - 2 * np.arange(30), [40]).mean, -77, rtol=1e-3)
    with pytest.warns(CaveatWarning, match="only 3 points"):
        result = gp.forecast([1, 2, 3], [5, 7, 6], [4])
    assert result.lower < 6 < result.upper


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ([1, 1, 2], [1, 2, 3], "needs at least 3"),
        ([1, 2, 3], [1, np.nan, 3], "row 1"),
        (np.eye(3), [1, 2, 3], "one column"),
    ],
)
def test_bad_input(x, y, message):
    with pytest.raises(ValueError, match=message):
        gp.forecast(x, y, [5])


@pytest.mark.parametrize(("period", "words"), [(480, "over 3,000 bins, each 20 wide"), (7, "the latest 2,000 and")])
def test_a_long_series_keeps_its_cycle_and_a_band_for_single_points(period, words):
    x, heard = np.arange(60_500), []
    truth = x / 1e4 + 2 * np.sin(2 * np.pi * x / period)
    y = truth + np.random.default_rng(0).standard_normal(len(x))
    result = gp.forecast(x[:60_000], y[:60_000], x[60_000:], progress=heard.append)
    assert result.periods[0] == pytest.approx(period, rel=1e-3)
    assert scores.rmse(result.mean, truth[60_000:]) < 0.25
    assert 0.92 < scores.coverage(result.lower, result.upper, y[60_000:]) < 0.98
    assert words in " ".join(result.notes)
    assert "Trying a cycle" in heard


def test_the_naive_forecast_repeats_the_last_cycle():
    x, y = np.arange(8.0), np.arange(10.0, 18)
    assert scores.repeat_last_cycle(x, y, np.arange(8.0, 13), period=3.1).tolist() == [15, 16, 17, 15, 16]
    assert scores.repeat_last_cycle(x, y, np.arange(8.0, 10), period=None).tolist() == [17, 17]

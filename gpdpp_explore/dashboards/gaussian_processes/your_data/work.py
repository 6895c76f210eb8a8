"""The slow part of the lesson: read a table, forecast it, and test that forecast on its own past."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

import numpy as np

from .... import data, gp
from ...._core.checks import Array
from ....data.calendar import duration
from ....data.table import UNSTATED, Spelling, Table
from ....gp import scores
from ....gp.forecasting import FEWEST_POINTS, learn_recipe
from ....widgets.controls import File

EXAMPLES = {"Mauna Loa CO₂": data.co2, "The Nile": data.nile, "Sunspots": data.sunspots}
MOST_POINTS = 4000  # keeps the page under 1 GB
MOST_STEPS = 1500
FEWEST_FOR_BACK_TEST = 8


@dataclass(frozen=True)
class Source:
    """An example's name or the student's file, and how to read it."""

    origin: str | File
    x: str | None = None
    y: str | None = None
    spelling: Spelling = UNSTATED


@dataclass(frozen=True)
class Listener:
    """Hears of progress. All listeners are equal, so that a cache ignores them."""

    say: Callable[[str], None] = field(compare=False)


@dataclass(frozen=True, eq=False)
class Reading:
    """`series` is the latest part of the `rows` that were read."""

    source: Source
    series: data.Series
    rows: int

    @property
    def step(self) -> float:
        return float(np.median(np.diff(np.unique(self.series.x))))

    @property
    def most_steps(self) -> int:
        """Half the length of the series."""
        return int(np.clip(np.ptp(self.series.x) / self.step / 2, 2, MOST_STEPS))


@dataclass(frozen=True, eq=False)
class Outlook:
    """A forecast at `x`: first `past` of the series' own inputs, then every step ahead."""

    x: Array
    past: int
    forecast: gp.Forecast


@dataclass(frozen=True, eq=False)
class BackTest:
    """A forecast of the rows from `cut` on, by a model that has seen none of them."""

    percent: int
    cut: int
    forecast: gp.Forecast
    naive: Array


@lru_cache(maxsize=1)
def table(file: File) -> Table:
    return Table(file.content)


@lru_cache(maxsize=8)
def read(source: Source) -> Reading:
    origin = source.origin
    whole = EXAMPLES[origin]() if isinstance(origin, str) else table(origin).series(source.x, source.y, source.spelling)
    series = replace(whole, x=whole.x[-MOST_POINTS:], y=whole.y[-MOST_POINTS:])
    if (distinct := len(np.unique(series.x))) < FEWEST_POINTS:
        raise ValueError(f"“{series.x_name}” has only {distinct} distinct value(s). A forecast needs {FEWEST_POINTS}.")
    return Reading(source, series, len(whole.x))


def forecast_from(series: data.Series, rows: int, x_new: Array, listener: Listener) -> gp.Forecast:
    """`gp.forecast` from the first `rows`, with its progress told and its periods in the series' own units."""
    x, y = series.x[:rows], series.y[:rows]
    recipe = learn_recipe(x, y, listener.say)
    listener.say("Forecasting")
    return replace(recipe.predict(x, y, x_new), notes=recipe.notes(rows, partial(duration, calendar=series.calendar)))


@lru_cache(maxsize=8)
def look_ahead(reading: Reading, listener: Listener) -> Outlook:
    series = reading.series
    past = np.unique(series.x)[:: -1 - len(series.x) // 2000][::-1]
    x = np.concatenate([past, series.x[-1] + reading.step * np.arange(1, reading.most_steps + 1)])
    return Outlook(x, len(past), forecast_from(series, len(series.x), x, listener))


def cut_of(reading: Reading, percent: int) -> int | None:
    """The first row held back, unless that leaves too little to learn from."""
    x = reading.series.x
    cut = int(np.searchsorted(x, x[-max(1, round(len(x) * percent / 100))]))
    return cut if len(x) >= FEWEST_FOR_BACK_TEST and len(np.unique(x[:cut])) >= FEWEST_POINTS else None


@lru_cache(maxsize=16)
def look_back(reading: Reading, percent: int, listener: Listener) -> BackTest | None:
    if (cut := cut_of(reading, percent)) is None:
        return None
    (x, x_test), y = np.split(reading.series.x, [cut]), reading.series.y[:cut]
    forecast = forecast_from(reading.series, cut, x_test, listener)
    return BackTest(percent, cut, forecast, scores.repeat_last_cycle(x, y, x_test, next(iter(forecast.periods), None)))

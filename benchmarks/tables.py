"""How `data.read_series` grows with the table: python -m benchmarks.tables"""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.timing import race
from gpdpp_explore import data

# How each kind is saved, and the rows of its longer table.
KINDS = {
    "plain.csv": (lambda table, path: table.to_csv(path, index=False), 900_000),
    "german.csv": (
        lambda table, path: table.to_csv(path, index=False, sep=";", decimal=",", date_format="%d.%m.%Y %H:%M"),
        900_000,
    ),
    "workbook.xlsx": (lambda table, path: table.to_excel(path, index=False), 100_000),
}


def peak_bytes(run):
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


if __name__ == "__main__":
    for name, (save, most) in KINDS.items():
        print(name)
        with tempfile.TemporaryDirectory() as folder:
            readers = {}
            for rows in (most // 10, most):
                values = np.random.default_rng(0).normal(50, 10, rows).round(2)
                path = Path(folder, f"{rows}-{name}")
                save(pd.DataFrame({"time": pd.date_range("1920", periods=rows, freq="h"), "load": values}), path)
                readers[f"{rows:,} rows"] = partial(data.read_series, path)
                np.testing.assert_array_equal(data.read_series(path).y, values)
            short, long = race(readers, rounds=3 if most > 10**5 else 9).values()
            small, large = map(peak_bytes, readers.values())
        print(f"  time {long / short:.1f}×, memory {large / small:.1f}× ({large / 1e6:.0f} MB); target at most 12×")

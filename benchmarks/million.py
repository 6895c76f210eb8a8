"""Time and peak memory at a million points, each job in a process of its own: python -m benchmarks.million"""

import multiprocessing
import resource
import statistics
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from gpdpp_explore import data, gp, kernels

LENGTHSCALE, NOISE = 2.0, 0.2
X_NEW = np.linspace(1, 99, 300)


def truth(x):
    return np.sin(x / 2) + 0.5 * np.cos(x / 1.3)


def scattered(n):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 100, n)
    return x, truth(x) + NOISE * rng.standard_normal(n)


def peak():
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB"


def growth(solver):
    model = gp.GaussianProcess(kernels.RBF(LENGTHSCALE), NOISE, solver=solver)

    def seconds(x, y):
        def predict():
            posterior = model.condition(x, y)
            return posterior.mean(X_NEW), posterior.variance(X_NEW)

        error = np.sqrt(np.mean((predict()[0] - truth(X_NEW)) ** 2))
        median = statistics.median(timeit.repeat(predict, number=1, repeat=5))
        print(f"  n = {len(x):>9,}: {1000 * median:7.1f} ms, error {error:.4f}")
        return median

    print(solver)
    ratio = 1 / seconds(*scattered(100_000)) * seconds(*scattered(1_000_000))
    print(f"  {ratio:.1f}× the time (target at most 15×); the process peaked at {peak()} (target 500 MB)")
    model.fit(*scattered(1_000_000), restarts=0, callback=lambda _: True)
    print(f"  and at {peak()} after a step of fit")


def minutes():
    """Synthetic: a slow rise, a daily cycle and noise, with one more day held back."""
    t = np.arange(1_001_440)
    return t, (50 + t / 1e5 + 8 * np.sin(2 * np.pi * t / 1440) + np.random.default_rng(0).normal(0, 1, len(t))).round(1)


def forecast(path):
    print(f"read_series and gp.forecast: 1,000,000 dated rows, {path.stat().st_size / 2**20:.0f} MB")
    start, heard = time.perf_counter(), []
    series = data.read_series(path)
    read = time.perf_counter()
    x_new = series.x[-1] + np.arange(1, 1441) / 525_960
    result = gp.forecast(series.x, series.y, x_new, progress=lambda _: heard.append(time.perf_counter()))
    end, held_back = time.perf_counter(), minutes()[1][-1440:]
    covered = np.mean((result.lower <= held_back) & (held_back <= result.upper))
    print(f"  {read - start:.0f} s to read and {end - read:.0f} s to forecast, {peak()} (target about a minute, 1 GB)")
    print(f"  the longest wait for news was {np.diff([read, *heard, end]).max():.1f} s")
    print(f"  RMSE {np.sqrt(np.mean((result.mean - held_back) ** 2)):.3f} where the noise is 1; {covered:.0%} covered")


def save_minutes(path):
    t, y = (column[:-1440] for column in minutes())
    path.write_text("time,load\n" + "".join(map("{},{}\n".format, np.datetime64("2020-01-01T00:00") + t, y)))


def on_one_thread(job, argument):
    with threadpool_limits(1):
        job(argument)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "minutes.csv")
        for job in ((growth, gp.KISS(1000)), (growth, gp.VFE(100)), (save_minutes, table), (forecast, table)):
            process = multiprocessing.get_context("spawn").Process(target=on_one_thread, args=job)
            process.start()
            process.join()

"""The static site in Chromium, beside `serve` and beside Pyodide alone: python -m benchmarks.site

Each cold load is in a browser with an empty cache, and the rivals take turns.
"""

import gzip
import io
import statistics
import tarfile
import tempfile
import time
from urllib.parse import unquote

import psutil

from benchmarks.first_picture import release
from benchmarks.pages import LOADS, OURS, SETTLE_SECONDS, chromium, drag, opened
from benchmarks.timing import verdict
from gpdpp_explore import course
from gpdpp_explore.site import downloads
from tests.browser import servers
from tests.browser.student import choose, press

DRAGGED = ("gp_regression", "airline", "dpp_subsets")
NUMPY_ALONE = """
import { loadPyodide } from "./package/pyodide.mjs";
const [pyodide, wheel] = await Promise.all([loadPyodide(), fetch("numpy.whl").then((r) => r.arrayBuffer())]);
pyodide.unpackArchive(wheel, "zip", { extractDir: "/lib/python3.14/site-packages" });
pyodide.runPython("import numpy");
postMessage(0);
"""
WHEN_READY = (
    "new Promise((ready) => (new Worker('w.js', { type: 'module' }).onmessage = () => ready(performance.now())))"
)
WHEN_LIVE = """async (href) => {
    const [start, old] = href ? [performance.now(), document.querySelector(".gx-lesson")] : [0, null];
    if (href) Object.assign(document.querySelector("a[data-lesson]"), { href }).click();
    while ([null, old].includes(document.querySelector(".gx-lesson:not([data-waking])")))
        await new Promise((resolve) => setTimeout(resolve, 10));
    return (performance.now() - start) / 1000;
}"""


def put_pyodide_alone(folder):
    fetched = downloads.fetch_all(print)
    with tarfile.open(fileobj=io.BytesIO(fetched[downloads.PYODIDE])) as package:
        package.extractall(folder, filter="data")
    (folder / "numpy.whl").write_bytes(fetched[downloads.WHEELS[0]])
    (folder / "w.js").write_text(NUMPY_ALONE)
    (folder / "alone.html").write_text(f"<script>ready = {WHEN_READY}</script>")


def renderer_megabytes():
    """Of the largest tab, with its worker. What it shares with other processes counts in proportion."""
    tabs = [p for p in psutil.Process().children(recursive=True) if "--type=renderer" in " ".join(p.cmdline())]
    return max(getattr(memory := tab.memory_full_info(), "pss", memory.uss) for tab in tabs) / 1e6


def cold_loads(browser, site, servers_by_name):
    seconds = {name: [] for name in ("site", "live", "NumPy alone", *servers_by_name)}
    for _ in range(LOADS):
        time.sleep(SETTLE_SECONDS)
        with opened(browser, site.url("gp_regression"), OURS) as (page, first):
            seconds["site"].append(first)
            seconds["live"].append(page.evaluate(WHEN_LIVE))
        with browser.new_context() as context:
            (page := context.new_page()).goto(site.base.partition("/some")[0] + "/alone.html")
            seconds["NumPy alone"].append(page.evaluate("ready") / 1000)
        for name, server in servers_by_name.items():
            with opened(browser, server.url("gp_regression"), OURS) as (page, first):
                seconds[name].append(first)
                page.wait_for_timeout(1000 * SETTLE_SECONDS)
    return {name: statistics.median(times) for name, times in seconds.items()}


def one_visit(browser, site, lessons):
    site.asked.clear()
    with opened(browser, site.url("gp_regression"), OURS) as (page, _):
        page.wait_for_selector(".gx-axes .main-svg", state="attached")
        size = sum(len(gzip.compress((site.root / unquote(path[1:])).read_bytes(), 6)) for path in site.asked)
        verdict("download until live", size / 1e6, 15, " MB", at_most=True)
        memory, waits = [], {}
        for name in lessons:
            waits[name] = page.evaluate(WHEN_LIVE, site.url(name))
            page.wait_for_timeout(2000)
            if name in DRAGGED:
                verdict(f"a drag in {name}", drag(page, OURS, steps=3)[2], 30, " frames a second")
            memory.append(renderer_megabytes())
        raced = megabytes_after_a_race(page, site)
    print("  live in the next lesson:", ", ".join(f"{name} {wait:.2f}" for name, wait in waits.items()))
    verdict("the slowest of those", max(waits.values()), 1, " s", at_most=True)
    verdict("the tab's memory, at most", max(memory), 500, " MB", at_most=True)
    verdict("the same tab, after a race to a million", raced, 500, " MB", at_most=True)


def megabytes_after_a_race(page, site):
    """A race to a million points is the most that any lesson asks of a tab's memory."""
    page.evaluate(WHEN_LIVE, site.url("scaling"))
    choose(page, "A million")
    press(page, "Race")
    page.get_by_role("cell", name="1,000,000").first.wait_for(timeout=300_000)
    return renderer_megabytes()


def main():
    with chromium() as browser, servers.site() as site, tempfile.TemporaryDirectory() as folder:
        put_pyodide_alone(site.root)
        one_visit(browser, site, course.built_in().entries)
        with servers.serve() as today, release(folder, "b30b3ca") as before:
            s = cold_loads(browser, site, {"serve": today, "serve in b30b3ca": before})
    for name in ("serve", "serve in b30b3ca"):
        verdict(f"first picture, {s['site']:.2f} s against {s[name]:.2f} s under {name}", s[name] / s["site"], 3)
    alone = s["NumPy alone"]
    verdict(f"live, {s['live']:.1f} s against {alone:.1f} s for NumPy alone", s["live"] / alone, 2, at_most=True)


if __name__ == "__main__":
    main()

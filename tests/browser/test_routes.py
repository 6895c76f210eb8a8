"""Voilà, JupyterLab and Binder's route."""

import subprocess
import sys
import sysconfig

import psutil
from playwright.sync_api import expect

from tests.browser import servers
from tests.browser.student import (
    open_lesson,
    readout,
    slider_moves_the_picture_and_a_click_adds_a_point,
    wait_for_plot,
)


def walk_from_the_index(page, server):
    page.goto(server.url("index"))
    page.get_by_role("link", name="GP regression").click()
    wait_for_plot(page)
    slider_moves_the_picture_and_a_click_adds_a_point(page)
    expect(page.locator("mjx-container").first).to_be_attached()
    page.get_by_role("link", name="Next:").first.click()
    page.get_by_role("link", name="All lessons").first.click()
    expect(page.locator(".gx-card svg path").first).to_be_attached()


def test_voila(page, course):
    walk_from_the_index(page, course)


def test_binders_route_and_that_closed_pages_free_their_kernels(page, context):
    with servers.binder() as server:
        walk_from_the_index(page, server)
        assert "/user/student/voila/render/notebooks/index.ipynb" in page.url
        page.close()
        open_lesson(quiet := context.new_page(), server.url("gp_regression"))
        servers.wait_until(lambda: len(server.kernels()) == 1, seconds=60)
        # A page that is open keeps its kernel, however long it is left alone.
        slider_moves_the_picture_and_a_click_adds_a_point(quiet)


def test_jupyterlab(page, context, tmp_path):
    def run_all(page):
        expect(page.get_by_text("| Idle")).to_be_visible()
        page.locator(".lm-MenuBar").get_by_text("Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()

    with servers.lab(tmp_path / "my course") as server:
        page.set_viewport_size({"width": 1500, "height": 1100})
        page.goto(server.url("index"))
        run_all(page)
        with context.expect_page() as opened:
            page.get_by_role("link", name="GP regression").click()
        lesson = opened.value
        expect(lesson.locator(".lm-TabBar-tab.jp-mod-current")).to_have_text("gp_regression.ipynb")
        run_all(lesson)
        expect(lesson.locator(".gx-contents .gx-links")).to_be_attached()
        lesson.locator(".jp-WindowedPanel-outer:visible").evaluate("panel => panel.scrollTo(0, 200)")
        wait_for_plot(lesson)
        slider_moves_the_picture_and_a_click_adds_a_point(lesson)
        # JupyterLab has its own uses for these keys.
        lesson.get_by_role("button", name="Point 7").press("Delete")
        expect(readout(lesson, "Points")).to_have_text("6")

        kernels = server.kernels()
        server.interrupt()
        assert not psutil.wait_procs(kernels, timeout=10)[1]


def test_a_built_wheel_holds_the_whole_course(page, tmp_path):
    """The wheel goes under a prefix of its own, and borrows the dependencies that are installed here."""
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=servers.ROOT, check=True
    )
    install = ["install", "--quiet", "--no-deps", "--no-index", "--ignore-installed", "--prefix", tmp_path]
    subprocess.run([sys.executable, "-m", "pip", *install, *tmp_path.glob("*.whl")], check=True)
    packages = sysconfig.get_path("purelib", vars={"base": tmp_path})
    assert (tmp_path / "share/jupyter/voila/templates/gpdpp-explore/page.css").is_file()
    program = f"from gpdpp_explore import cli; assert str(cli.NOTEBOOKS).startswith({packages!r}); cli.main()"
    with servers.serve([sys.executable, "-c", program], PYTHONPATH=packages) as server:
        open_lesson(page, server.url("airline"))
        expect(page.get_by_role("row", name="GP")).to_contain_text("%")

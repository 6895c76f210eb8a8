"""The address, undo and redo, downloads and presentation mode."""

import csv
import io
import re
from xml.etree import ElementTree

import numpy as np
from playwright.sync_api import expect
from skimage.io import imread

from tests.browser import servers
from tests.browser.student import (
    choose,
    copied_link,
    curve,
    downloaded,
    in_plot,
    open_lesson,
    press,
    readout,
    slider_moves_the_picture_and_a_click_adds_a_point,
    type_value,
)

PASTE_AFTER_THE_NEXT_PICTURE = """(fragment) => new MutationObserver((_, observer) => {
    observer.disconnect();
    location.hash = fragment;
    for (const end = performance.now() + 400; performance.now() < end; );
}).observe(document.querySelector(".gx-main .gx-marks"), { subtree: true, attributeFilter: ["d"] })"""


def test_the_address_restores_the_picture_and_a_bad_one_says_what_is_wrong(page, course):
    open_lesson(page, course.url("gp_regression"))
    choose(page, "Matérn")
    press(page, "Keep")
    type_value(page, "Noise", "0.3")
    press(page, "New draw")
    page.mouse.click(*in_plot(page, 0.9, 0.25))
    for key, count in (("Control+z", "6"), ("Control+Shift+z", "7")):
        page.keyboard.press(key)
        expect(readout(page, "Points")).to_have_text(count)
    link, picture = copied_link(page), page.locator(".gx-main .gx-marks").inner_html()
    expect(page).to_have_url(link)
    press(page, "Reset")
    expect(page).to_have_url(course.url("gp_regression"))

    page.goto(link)
    expect(readout(page, "Points")).to_have_text("7")
    paths = re.findall(r' d="([^"]*)"', page.locator(".gx-main .gx-marks").inner_html())
    assert paths == re.findall(r' d="([^"]*)"', picture)

    # The link arrives just after a change, and the browser stalls until that change is due in the address.
    page.evaluate(PASTE_AFTER_THE_NEXT_PICTURE, "#v=1&noise=9&<b>bold</b>=1&samples=2&end=1")
    press(page, "New draw")
    expect(page.get_by_role("alert")).to_contain_text("noise, which needs a number from 0.005 to 2; “<b>bold</b>”")
    expect(page.locator(".gx-main .gx-marks .gx-Samples path")).to_have_count(2)
    page.wait_for_timeout(500)
    assert "noise=9" in page.url
    type_value(page, "Noise", "0.4")
    expect(page).to_have_url(re.compile("noise=0.4"))


def test_downloads_and_presentation(page, course):
    open_lesson(page, course.url("gp_regression"))
    name, content = downloaded(page, "Posterior: given your points, as SVG")
    drawing = ElementTree.fromstring(content)
    assert name == "posterior-given-your-points.svg"
    assert {"Posterior: given your points", "Input x", "Mean", "−4"} <= set(drawing.itertext())
    assert curve(page).get_attribute("d") in [path.get("d") for path in drawing.findall(".//{*}path")]

    pixels = imread(io.BytesIO(downloaded(page, "Covariance, as PNG")[1]))[..., :3]
    assert (np.abs(pixels - [20, 125, 200]).max(axis=2) < 12).mean() > 0.01  # the heat map's diagonal

    rows = list(
        csv.reader(io.StringIO(downloaded(page, "Posterior: given your points, as CSV")[1].decode("utf-8-sig")))
    )
    assert (rows[0], rows[-1]) == (["Series", "Input x", "Output y"], ["Your points", "2.4", "1"])

    height = page.locator(".gx-main .gx-title").bounding_box()["height"]
    press(page, "Present")
    expect(page.locator(".gx-side")).to_be_hidden()
    page.wait_for_function("document.querySelector('.gx-main .gx-area').getBoundingClientRect().width > 1200")
    assert page.locator(".gx-main .gx-title").bounding_box()["height"] > 1.4 * height
    expect(page.locator(".gx-wall")).to_be_focused()
    slider_moves_the_picture_and_a_click_adds_a_point(page)
    press(page, "Leave")
    expect(readout(page, "Points")).to_be_visible()
    expect(page.get_by_role("button", name="Present")).to_be_focused()

    kernels = len(course.kernels())
    page.goto("about:blank")
    servers.wait_until(lambda: len(course.kernels()) < kernels, seconds=15)

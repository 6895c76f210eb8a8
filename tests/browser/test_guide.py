"""The guide, the glossary and homework, as a student meets them."""

import json

from playwright.sync_api import expect

from gpdpp_explore.course import built_in, marking
from tests.browser.student import choose, copied_link, open_lesson, press, serious_violations

FIRST_STEP = "#v=1&guide.step=1&end=1"


def turn_to(page, number):
    (step := page.locator(".gx-steps button").nth(number - 1)).click()
    expect(step).to_have_attribute("aria-current", "step")


def test_answers_outlast_a_reload_and_are_handed_in_marked_and_cleared(page, course, tmp_path):
    open_lesson(page, course.url("dpp_subsets") + FIRST_STEP)
    feedback = page.locator(".gx-feedback")
    turn_to(page, 3)
    for given, reply in (("20", "Not quite"), ("4", "Right")):
        page.get_by_label("Your answer").fill(given)
        page.keyboard.press("Enter")
        expect(feedback).to_contain_text(reply)
    page.keyboard.press("Enter")  # the focus has moved on to Next
    expect(page.locator(".gx-step h2")).to_have_text("Predict another pair")
    page.get_by_label("Your answer").fill("16")
    press(page, "Check")
    expect(feedback).to_contain_text("Right")
    assert "guide.step=predict-another-pair" in copied_link(page)
    page.wait_for_url("**guide.step=predict-another-pair*")
    page.reload()
    expect(feedback).to_contain_text("Right")

    expect(page.locator(".gx-steps [aria-description=Answered]")).to_have_text(["3", "4"])

    press(page, "My answers")
    expect(page.locator(".gx-answered strong")).to_have_text(["20", "16"])
    press(page.locator(".gx-answered"), "Step 3: A table of dot products")
    expect(page.locator(".gx-step h2")).to_have_text("A table of dot products")
    press(page, "My answers")
    page.get_by_label("Your name").fill("Student <b>")
    with page.expect_download() as download:
        press(page, "Hand in")
    download.value.save_as(tmp_path / "answers.json")
    assert json.loads((tmp_path / "answers.json").read_text("utf-8"))["version"] == 1
    assert marking.mark(built_in(), tmp_path).rows[1][:4] == ["Student <b>", "answers.json", 1, 2]
    press(page, "Clear all")
    press(page, "Really clear every lesson’s answers?")
    expect(feedback).to_have_text("")
    assert "16" not in page.evaluate("localStorage['gpdpp-explore-answers']")


def test_a_card_remembers_its_first_answer(page, course):
    open_lesson(page, course.url("recommend"))
    card = page.locator(".gx-experiments article").nth(1)
    for given in ("No", "Yes"):
        choose(card, given)
        press(card, "Show me")
        expect(page.locator(".gx-answer")).to_contain_text(f"You said “{given}”")
    page.reload()
    expect(card).to_contain_text("Your first answer was “No”.")


def test_words_light_their_marks_and_open_the_glossary(lesson, node_modules):
    page = lesson("gp_regression")
    press(page, "Guide")
    page.locator(".gx-cue.gx-model").first.hover()
    expect(page.locator(".gx-main .gx-handle").first).to_have_css("opacity", "0.13")
    page.locator(".gx-step .gx-term").first.press("Enter")
    expect(page.locator(".gx-tip")).to_be_visible()
    assert serious_violations(page) == []
    page.keyboard.press("Escape")
    press(page, "Glossary")
    page.get_by_label("Find a term").fill("krig")
    expect(page.locator(".gx-glossary dt:visible")).to_have_text(["Kriging"])
    page.get_by_label("Find a term").fill("nystrom")
    expect(page.locator(".gx-glossary dt:visible")).to_have_text(["Nyström"])
    press(page, "Close")


def test_a_step_can_be_presented_and_fits_a_phone(lesson):
    page = lesson("dpp_subsets")
    press(page, "Guide")
    page.locator(".gx-ask").get_by_label("A and B").check()
    press(page, "Check")
    expect(page.locator(".gx-feedback")).to_contain_text("action")
    press(page, "Present")
    page.keyboard.press("PageDown")
    expect(page.locator(".gx-step h2")).to_have_text("The parallelogram")
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_function("document.documentElement.scrollWidth <= 390")
    press(page, "Show me a way")
    expect(page.locator(".gx-feedback")).to_be_in_viewport()
    expect(page.locator(".gx-main .gx-area")).to_be_in_viewport()


def test_a_steps_slider_stands_just_under_its_picture(lesson):
    page = lesson("inducing_points")
    press(page, "Guide")
    for number in (3, 2):  # a wide, low picture, and then one that fills its room
        turn_to(page, number)
        page.wait_for_function("""() => {
            const box = (selector) => document.querySelector(selector).getBoundingClientRect();
            const gap = box(".gx-place-row").top - box(".gx-main .gx-area").bottom;
            return gap > 0 && gap < 80;
        }""")

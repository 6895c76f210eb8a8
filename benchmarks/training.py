"""Training on a page, in Chromium, from the click that starts it: python -m benchmarks.training"""

import time

from benchmarks.pages import chromium
from tests.browser import servers, student

STARTS = {
    "deep_kernel": [(student.press, "Train again"), (student.choose, "Rotated digits")],
    "deep_dpp": [(student.press, "Cannot-link")],
}

if __name__ == "__main__":
    with chromium() as browser, servers.serve() as server:
        for name, starts in STARTS.items():
            student.open_lesson(page := browser.new_page(), server.url(name))
            page.wait_for_selector(".gx-busy", state="detached")
            for act, word in starts:
                start, seconds = time.perf_counter(), []
                act(page, word)
                for selector, state in (
                    (".gx-busy", "attached"),
                    (".gx-busy:has-text('step')", "attached"),
                    (".gx-busy", "detached"),
                ):
                    page.wait_for_selector(selector, state=state)
                    seconds.append(time.perf_counter() - start)
                print("{}, {}: busy at {:.1f} s, first step at {:.1f} s, done at {:.1f} s".format(name, word, *seconds))
            page.close()

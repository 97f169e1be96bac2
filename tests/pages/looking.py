"""What the page tests ask of a page."""

import time

from helpers import stored_game

LONG = stored_game("ends-1000-0")
PHONES = [(390, 720), (720, 390), (844, 390)]
FAKE_CLOCK = """() => {
    let [now, timers, made] = [0, new Map(), 0];
    window.setTimeout = (act, wait) => (timers.set(++made, [now + +wait, act]), made);
    window.clearTimeout = (id) => timers.delete(id);
    window.runFor = (span) => {
        for (const [id, [due, act]] of timers) if (due <= now + span) {
            [span, now] = [span - (due - now), due];
            timers.delete(id), act();
        }
        now += span;
    };
}"""


def screen(width, height):
    return {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"}


def where(page):
    return page.inner_text("#where")


def box_of(page, selector):
    return page.locator(selector).nth(0).bounding_box()


def is_inside(page, selector, outer="body"):
    inner, outer = box_of(page, selector), box_of(page, outer)
    return all(
        outer[at] - 1 <= inner[at] and inner[at] + inner[size] <= outer[at] + outer[size] + 1
        for at, size in (("x", "width"), ("y", "height"))
    )


def text_height(page, selector, index=0):
    pixels = "(text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    return page.locator(selector).nth(index).evaluate(pixels)


def eventually(condition):
    """For what a browser does after it has answered, such as a wheel's or an address's event."""
    for _ in range(200):
        if condition():
            return True
        time.sleep(0.05)
    return False

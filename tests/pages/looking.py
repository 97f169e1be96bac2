"""Helpers that the page tests share, to act on a page and to measure what it shows."""

import time

from helpers import stored_game

from hexstack import stacks

LONG = stored_game("ends-1000-0")
LAST_PIECE = list(stacks.trace(LONG))[-1].piece
PHONES = [(390, 844), (390, 664), (844, 390)]
SMALL_PHONES = [(320, 568), (568, 320)]
# Two stacks of three meet in the first turn.
SIX_HIGH = stacks.Game(
    [[0] * 6] * 6, [(3, 1, 1), (3, 2, 1), (3, 3, 1), (1, 5, 4), (2, 5, 4), (3, 5, 2)]
)
# Stops the page's timers. They then run only when a test calls runFor(milliseconds).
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


def go_to(page, **fields):
    for name, value in fields.items():
        page.fill(f"#{name}", str(value))
    page.keyboard.press("Enter")


def random_game(size):
    boards, pieces = stacks.random_arrays(1, size=size, seed=3)
    return stacks.Game(boards.tolist()[0], pieces.tolist()[0])


def box_of(page, selector):
    return page.locator(selector).nth(0).bounding_box()


def is_inside(page, selector, outer=None):
    """Whether an element lies wholly inside `outer`, which by default is the screen."""
    window = "() => ({ x: 0, y: 0, width: innerWidth, height: innerHeight })"
    inner, outer = box_of(page, selector), box_of(page, outer) if outer else page.evaluate(window)
    return all(
        outer[at] - 1 <= inner[at] and inner[at] + inner[size] <= outer[at] + outer[size] + 1
        for at, size in (("x", "width"), ("y", "height"))
    )


def middle_of(page, selector, index=0):
    box = page.locator(selector).nth(index).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_uncovered(page, selector):
    """Whether a tap on the middle of an element would reach it."""
    topmost = f"document.elementFromPoint{middle_of(page, selector)}"
    return page.locator(selector).evaluate(f"(e) => e.contains({topmost})")


def scrolled(page):
    return page.evaluate("() => scrollY")


def settle(page):
    """Wait until the browser has drawn two frames, and so has sent its scroll and resize events."""
    page.evaluate(
        "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )


def tap_row(page, piece):
    page.locator("#stacks tbody tr").nth(piece - 1).click()
    settle(page)


def turn_phone(page, width, height):
    settle(page)
    page.set_viewport_size({"width": width, "height": height})
    assert eventually(lambda: page.evaluate("() => innerWidth") == width)
    settle(page)


def text_height(page, selector, index=0):
    pixels = "(text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    return page.locator(selector).nth(index).evaluate(pixels)


def eventually(condition):
    """Wait for a condition, since a browser handles some input after its driver has returned."""
    for _ in range(200):
        if condition():
            return True
        time.sleep(0.05)
    return False

"""Swipes and taps, sent as real touches through Chromium's DevTools protocol."""

import pytest
from looking import FAKE_CLOCK, LONG, box_of, eventually, middle_of, screen, scrolled, settle, where

pytestmark = pytest.mark.usefixtures("only_chromium")


@pytest.fixture(params=[["stacks"], ["spiral", 1200]], ids=lambda arguments: arguments[0])
def page(request, open_page):
    """Each of the two pages on a phone, zoomed in, at step 331."""
    page = open_page(*request.param, game=LONG, has_touch=True, is_mobile=True, **screen(390, 664))
    page.fill("#slider", "331")
    settle(page)
    return page


def swipe(page, x, y, dx, dy):
    session = page.context.new_cdp_session(page)
    for i in range(9):
        kind, points = (
            "touchMove" if i else "touchStart",
            [{"x": x + dx * i / 8, "y": y + dy * i / 8}],
        )
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def fraction_played(page):
    return page.locator("#slider").evaluate("(e) => e.value / e.max")


def test_a_swipe_from_the_slider_scrolls_the_page_and_keeps_the_step(page):
    place = where(page)
    swipe(page, *middle_of(page, "#slider"), 30, -120)
    assert eventually(lambda: scrolled(page) > 50)
    assert (where(page), page.input_value("#slider")) == (place, "331")


def test_a_tap_and_a_sideways_drag_move_the_slider(page):
    x, y = middle_of(page, "#slider")
    page.touchscreen.tap(x, y)
    assert eventually(lambda: fraction_played(page) == pytest.approx(0.5, abs=0.02))
    swipe(page, x, y, box_of(page, "#slider")["width"] / 4, -10)
    assert eventually(lambda: fraction_played(page) == pytest.approx(0.76, abs=0.03))
    assert scrolled(page) == 0


def test_a_drag_of_the_slider_does_not_drop_a_refused_number(page):
    field = page.locator("#fields input").first
    field.fill("2000")
    swipe(page, *middle_of(page, "#slider"), 80, 0)
    assert eventually(lambda: where(page).startswith("This page has"))
    assert (field.input_value(), page.input_value("#slider")) == ("2000", "331")


def test_a_swipe_at_the_edge_of_a_zoomed_picture_scrolls_the_page(page):
    page.locator("#picture").evaluate("(e) => e.scrollTo(100, e.scrollHeight)")
    settle(page)
    swipe(page, 100, 250, 20, -120)
    assert eventually(lambda: scrolled(page) > 50)


def test_a_swipe_inside_a_zoomed_picture_pans_it_and_pauses_play(page):
    page.evaluate(FAKE_CLOCK)
    page.tap("#play")
    assert eventually(lambda: page.inner_text("#play") == "Pause")
    page.locator("#picture").evaluate("(e) => e.scrollTo(100, 0)")
    settle(page)
    swipe(page, 100, 250, 0, -100)
    assert eventually(lambda: page.locator("#picture").evaluate("(e) => e.scrollTop") > 50)
    assert page.inner_text("#play") == "Play"

"""Panning, zooming and the table of pieces. These tests run only with --slow."""

from itertools import count

import pytest
from looking import (
    FAKE_CLOCK,
    LONG,
    PHONES,
    box_of,
    eventually,
    go_to,
    is_inside,
    random_game,
    screen,
    scrolled,
    tap_row,
    text_height,
    where,
)

PAGES = [["stacks"], ["spiral", 1000]]


def picture(page):
    return box_of(page, "#picture svg")


@pytest.mark.parametrize("arguments", PAGES)
def test_a_drag_pans_and_is_no_click(open_page, arguments):
    page = open_page(*arguments, game=LONG, **screen(390, 720))
    page.evaluate("() => document.getElementById('picture').scrollTo(100, 100)")
    before, place = picture(page), where(page)
    page.mouse.move(200, 200)
    page.mouse.down()
    page.mouse.move(180, 210)
    page.mouse.move(150, 240)
    page.mouse.up()
    moved = [picture(page)[axis] - before[axis] for axis in "xy"]
    assert (moved, where(page)) == (pytest.approx([-50, 40], abs=2), place)


@pytest.mark.parametrize("arguments", PAGES)
@pytest.mark.parametrize("is_zoomed", [False, True])
def test_the_wheel_scrolls_the_page_and_leaves_it_playing(open_page, arguments, is_zoomed):
    def view():
        return page.locator("#picture").evaluate("(e) => [e.scrollTop, e.scrollHeight]")

    page = open_page(*arguments, game=LONG, **screen(390, 720))
    if not is_zoomed:
        page.click("#zoom")
    page.evaluate(FAKE_CLOCK)
    page.click("#play")
    before = view()
    page.mouse.move(200, 150)
    page.mouse.wheel(0, 120)
    assert eventually(lambda: scrolled(page) > 50)
    assert (view(), page.is_checked("#zoom")) == (before, is_zoomed)
    assert page.inner_text("#play") == "Pause"


@pytest.mark.parametrize("arguments", PAGES)
def test_ctrl_with_the_wheel_zooms_about_the_pointer_and_pauses(open_page, arguments):
    def under_the_pointer():
        box = picture(page)
        return (200 - box["x"]) / box["width"], (150 - box["y"]) / box["height"]

    page = open_page(*arguments, game=LONG, **screen(390, 720))
    page.evaluate(FAKE_CLOCK)
    page.click("#play")
    width, point = picture(page)["width"], under_the_pointer()
    page.mouse.move(200, 150)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -120)
    assert eventually(lambda: picture(page)["width"] > 1.1 * width)
    assert under_the_pointer() == pytest.approx(point, abs=0.005)
    amounts = count(240, 240)  # WebKit's driver sends only the change from the previous amount
    assert eventually(lambda: page.mouse.wheel(0, next(amounts)) or not page.is_checked("#zoom"))
    page.keyboard.up("Control")
    assert is_inside(page, "#picture svg", "#picture")
    assert (scrolled(page), page.inner_text("#play")) == (0, "Play")


@pytest.mark.usefixtures("only_chromium")
def test_one_finger_pans_and_two_zoom(open_page):
    page = open_page("stacks", game=LONG, has_touch=True, is_mobile=True, **screen(390, 720))
    session = page.context.new_cdp_session(page)

    def gesture(*frames):
        kinds = ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"]
        for kind, xs in zip(kinds, [*frames, []], strict=True):
            points = [{"x": x, "y": 150, "id": i} for i, x in enumerate(xs)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    page.evaluate(FAKE_CLOCK)
    page.click("#play")
    width = picture(page)["width"]
    gesture([150, 250], [130, 270], [100, 300])
    assert eventually(lambda: picture(page)["width"] == pytest.approx(2 * width, rel=0.02))
    assert page.inner_text("#play") == "Play"
    left = picture(page)["x"]
    gesture([100], [130], [160], [200])
    assert eventually(lambda: picture(page)["x"] > left + 30)
    assert page.evaluate("() => visualViewport.scale") == 1


@pytest.mark.parametrize("view", [(1366, 657), *PHONES])
def test_the_spiral_opens_with_numbers_that_can_be_read(open_page, view):
    page = open_page("spiral", 331, **screen(*view))
    assert is_inside(page, ".outline.chosen", "#picture")
    assert text_height(page, ".tile text:first-of-type", 330) >= 10
    assert all(is_inside(page, part) for part in ("#steps", "#zoom", "#speed"))


@pytest.mark.parametrize(("size", "view"), [(50, (1280, 800)), *((12, phone) for phone in PHONES)])
def test_the_zoom_follows_the_move(open_page, size, view):
    page = open_page("stacks", "--max-turns", 3, game=random_game(size), **screen(*view))
    for step in (1, 2, 10, 11, 19):
        page.fill("#slider", str(step))
        assert is_inside(page, ".piece.mover", "#picture")
        assert text_height(page, ".piece.mover text") >= 10
    assert all(
        is_inside(page, part) for part in ("#picture", "#sentence", "#last", "#zoom", "#speed")
    )


def test_a_row_brings_its_piece_into_view(open_page):
    page = open_page("stacks", game=random_game(12), **screen(390, 720))
    for piece in (10, 1, 5):
        tap_row(page, piece)
        assert page.locator(".piece.sought").all_text_contents() == [str(piece)]
        assert is_inside(page, ".piece.sought", "#picture")
        assert (text_height(page, ".piece.sought text") >= 10, where(page)) == (True, "Start")


def test_a_double_click_on_the_largest_spiral(open_page, tmp_path):
    page = open_page("spiral", 10_000, **screen(390, 720))
    assert (tmp_path / "0.html").stat().st_size < 500_000
    page.click("#pick")
    go_to(page, pick=5005)
    assert eventually(lambda: where(page).startswith("Tile 5005 "))
    page.evaluate(FAKE_CLOCK)
    box = page.locator(".tile").nth(5001).bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert where(page).startswith("Tile 5002 ")

"""Clicks and taps as people make them: shaky, doubled, or corrected at once."""

import pytest
from looking import (
    FAKE_CLOCK,
    LONG,
    SIX_HIGH,
    eventually,
    go_to,
    is_inside,
    middle_of,
    screen,
    scrolled,
    settle,
    tap_row,
    where,
)


@pytest.fixture(params=["mouse", "finger"])
def pointer(request):
    if request.param == "finger":
        request.getfixturevalue("only_chromium")
    return request.param


@pytest.fixture
def open_phone(open_page, pointer):
    def open_phone(*arguments, size=(390, 664)):
        touch = {"has_touch": True, "is_mobile": True} if pointer == "finger" else {}
        page = open_page(*arguments, game=LONG, **screen(*size), **touch)
        page.evaluate(FAKE_CLOCK)
        page.evaluate("() => addEventListener('click', () => window.clicks++, true)")
        return page

    return open_phone


@pytest.fixture
def tap(pointer):
    """Taps each point in turn, in no time by the page's clock. Then a second passes."""

    def tap(page, *points):
        for point in points:
            page.evaluate("() => { window.clicks = 0 }")
            if pointer == "finger":
                page.touchscreen.tap(*point)
            else:
                press(page, point, point)
            assert eventually(lambda: page.evaluate("() => clicks"))
            settle(page)
        page.evaluate("() => runFor(1000)")
        settle(page)

    return tap


def press(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end)
    page.mouse.up()


def scroll_to_the_bottom(page):
    page.evaluate("() => scrollTo(0, document.body.scrollHeight)")
    settle(page)


@pytest.mark.parametrize("slip", [5, 9])
def test_a_click_that_slips_off_a_tile_chooses_that_tile(open_page, slip):
    page = open_page("spiral", 1200, **screen(390, 720))
    go_to(page, pick=331)
    x, y = middle_of(page, ".hexagon", 271)
    y -= 26 * page.locator(".tile").nth(271).evaluate("(e) => e.getScreenCTM().a") - 3  # its top
    press(page, (x, y), (x, y - slip))
    assert eventually(lambda: where(page).startswith("Tile 272 "))


def test_a_click_that_slips_on_the_board_leaves_the_field(open_page):
    page = open_page("stacks", game=LONG, **screen(390, 720))
    page.fill("#turn", "40")
    press(page, (200, 200), (205, 205))
    assert eventually(lambda: where(page).startswith("Turn 40,"))


@pytest.mark.parametrize("second", [8, 9], ids=["repeated", "corrected"])
def test_a_second_tap_finds_the_rows_where_they_were(open_phone, tap, second):
    page = open_phone("stacks")
    page.fill("#slider", "331")
    place = where(page)
    scroll_to_the_bottom(page)
    page.locator("#stacks").evaluate("(e) => { e.taps = 0; e.onclick = () => e.taps++ }")
    tap(page, *(middle_of(page, "#stacks tbody tr", piece - 1) for piece in (8, second)))
    assert page.locator("#stacks").evaluate("(e) => e.taps") == 2
    assert (where(page), page.inner_text("#play")) == (place, "Play")
    assert page.locator(".piece.sought").all_text_contents() == [str(second)]
    assert is_inside(page, ".piece.sought")


@pytest.mark.parametrize("second", [1, 7], ids=["repeated", "corrected"])
def test_a_second_tap_finds_the_tiles_where_they_were(open_phone, tap, second):
    page = open_phone("spiral", 1200)
    page.fill("#slider", "1")
    page.locator("#picture").evaluate("(e) => e.scrollBy(135, 0)")
    settle(page)
    points = [middle_of(page, ".hexagon", tile - 1) for tile in (1, second)]
    tap(page, *points)
    assert where(page).startswith(f"Tile {second} ")
    assert second != 1 or middle_of(page, ".hexagon")[0] > points[0][0] + 100  # then it pans


def test_a_second_tap_on_the_way_back_chooses_no_tile(open_phone, tap):
    page = open_phone("spiral", 1200)
    page.fill("#slider", "1")
    page.locator("#picture").evaluate("(e) => e.scrollTo(0, 0)")
    assert eventually(lambda: page.is_visible("#way-back"))
    tap(page, *[middle_of(page, "#way-back")] * 2)
    assert (where(page)[:7], page.is_visible("#way-back")) == ("Tile 1 ", False)


@pytest.mark.parametrize("size", [(844, 390), (667, 280), (568, 232)])
@pytest.mark.parametrize("is_scrolled", [False, True])
def test_a_tapped_tile_is_explained_on_a_sideways_phone(open_phone, tap, size, is_scrolled):
    page = open_phone("spiral", 1200, size=size)
    page.fill("#slider", "331")
    if is_scrolled:
        scroll_to_the_bottom(page)
    tap(page, middle_of(page, ".hexagon", 271))
    assert where(page).startswith("Tile 272 ")
    assert all(is_inside(page, part) for part in ("#where", "#steps", ".outline.chosen"))


def test_a_key_calls_off_the_scroll_that_a_tap_asked_for(open_page):
    page = open_page("stacks", game=LONG, **screen(390, 664))
    page.evaluate(FAKE_CLOCK)
    scroll_to_the_bottom(page)
    page.locator("#stacks tbody tr").nth(7).click()
    before = scrolled(page)
    page.keyboard.press("ArrowRight")
    page.evaluate("() => runFor(1000)")
    assert scrolled(page) == before > 0
    assert is_inside(page, ".piece.mover", "#picture")


def test_the_ring_covers_no_other_piece_of_a_stack(open_page):
    page = open_page("stacks", game=SIX_HIGH, **screen(844, 390))
    page.keyboard.press("End")
    # The pieces that are topmost near their own upper and lower edges.
    uncovered = """(all) => all.filter((piece) => [0.2, 0.8].every((down) => {
        const { x, y, width, height } = piece.firstElementChild.getBoundingClientRect();
        return piece.contains(document.elementFromPoint(x + width / 2, y + down * height));
    })).length"""
    for piece in (1, 6):
        tap_row(page, piece)
        assert page.locator(".piece").evaluate_all(uncovered) == 6
        ring = middle_of(page, ".ring rect")
        assert ring == pytest.approx(middle_of(page, ".piece.sought rect"), abs=1)
    page.keyboard.press("ArrowLeft")
    assert page.locator(".ring rect").count() == 0

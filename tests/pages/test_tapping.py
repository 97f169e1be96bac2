"""Clicks and taps as people make them: shaky, doubled, or corrected at once."""

import pytest
from looking import (
    FAKE_CLOCK,
    LONG,
    PHONES,
    SIX_HIGH,
    SMALL_PHONES,
    box_of,
    eventually,
    go_to,
    is_inside,
    is_uncovered,
    middle_of,
    screen,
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
    """Taps each point in turn. After each, five seconds pass by the page's clock."""

    def tap(page, *points):
        for point in points:
            page.evaluate("() => { window.clicks = 0 }")
            if pointer == "finger":
                page.touchscreen.tap(*point)
            else:
                press(page, point, point)
            assert eventually(lambda: page.evaluate("() => clicks"))
            page.evaluate("() => runFor(5000)")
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


@pytest.mark.parametrize("size", [*PHONES, *SMALL_PHONES, (667, 375), (480, 320)])
def test_a_tap_on_a_row_shows_its_piece_and_moves_no_row(open_phone, tap, size):
    page = open_phone("stacks", size=size)
    page.fill("#slider", "331")
    place = where(page)
    for piece, edge in ((1, "end"), (4, "center"), (9, "start")):
        row = f"#stacks tbody tr:nth-child({piece})"
        page.locator(row).evaluate(f"(e) => e.scrollIntoView({{ block: '{edge}' }})")
        settle(page)
        point = middle_of(page, row)
        tap(page, point, point)
        assert (where(page), middle_of(page, row)) == (place, point)
        assert page.locator(".piece.sought").all_text_contents() == [str(piece)]
        assert is_inside(page, "#picture")
        assert is_inside(page, ".piece.sought", "#picture")


@pytest.mark.parametrize("size", [(390, 664), (568, 320)])
@pytest.mark.parametrize("second", [1, 7], ids=["repeated", "corrected"])
def test_a_second_tap_finds_the_tiles_where_they_were(open_phone, tap, second, size):
    page = open_phone("spiral", 1200, size=size)
    page.fill("#slider", "1")
    off_centre = box_of(page, "#picture")["width"] * 0.35
    page.locator("#picture").evaluate(f"(e) => e.scrollBy({off_centre}, 0)")
    scroll_to_the_bottom(page)
    points = [middle_of(page, ".hexagon", tile - 1) for tile in (1, second)]
    tap(page, *points)
    assert where(page).startswith(f"Tile {second} ")
    assert middle_of(page, ".hexagon") == pytest.approx(points[0], abs=1)


@pytest.mark.parametrize("size", [(390, 664), (568, 320)])
@pytest.mark.parametrize(
    ("arguments", "corner"), [(["stacks"], 0), (["spiral", 1200], 0), (["spiral", 1200], 9999)]
)
def test_the_way_back_goes_at_once_and_a_second_tap_does_nothing(
    open_phone, tap, arguments, corner, size
):
    page = open_phone(*arguments, size=size)
    page.fill("#slider", "1")
    place, picture = where(page), box_of(page, "#picture")
    page.locator("#picture").evaluate(f"(e) => e.scrollTo({corner}, {corner})")
    scroll_to_the_bottom(page)
    assert eventually(lambda: page.is_visible("#way-back"))
    assert box_of(page, "#picture") == pytest.approx(picture, abs=1)
    point = middle_of(page, "#way-back")
    for _ in range(2):
        tap(page, point)
        assert (where(page), page.is_visible("#way-back")) == (place, False)


@pytest.mark.parametrize("size", [(844, 390), (667, 280), (568, 232), (320, 568)])
@pytest.mark.parametrize("is_scrolled", [False, True])
def test_a_tapped_tile_is_explained_in_view(open_phone, tap, size, is_scrolled):
    page = open_phone("spiral", 1200, size=size)
    page.fill("#slider", "331")
    if is_scrolled:
        scroll_to_the_bottom(page)
    tap(page, middle_of(page, ".hexagon", 271))
    assert where(page).startswith("Tile 272 ")
    assert all(is_inside(page, part) for part in ("#where", "#steps", ".outline.chosen"))
    assert is_uncovered(page, "#where")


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

"""The reader keeps the step, the view and the typed text, whatever else they touch."""

import re

import pytest
from looking import (
    FAKE_CLOCK,
    LAST_PIECE,
    LONG,
    box_of,
    eventually,
    go_to,
    is_inside,
    is_uncovered,
    middle_of,
    screen,
    scrolled,
    settle,
    tap_row,
    turn_phone,
    where,
)

from hexstack import stacks

GAME, SPIRAL = ["stacks"], ["spiral", 1200]
CURRENT = {"stacks": ".piece.mover", "spiral": ".outline.chosen"}
FIELD = {"stacks": "#turn", "spiral": "#pick"}


@pytest.fixture(params=[GAME, SPIRAL], ids=lambda arguments: arguments[0])
def arguments(request):
    return request.param


@pytest.fixture
def page(open_page, arguments):
    """Each of the two pages on a phone, zoomed in, at step 331."""
    page = open_page(*arguments, game=LONG, **screen(390, 720))
    page.fill("#slider", "331")
    return page


def pan_to_the_far_side(page):
    page.locator("#picture").evaluate(
        "(e) => e.scrollTo(e.scrollLeft > (e.scrollWidth - e.clientWidth) / 2 ? 0 : e.scrollWidth,"
        " e.scrollTop > (e.scrollHeight - e.clientHeight) / 2 ? 0 : e.scrollHeight)"
    )
    settle(page)


def focused(page):
    return page.evaluate("() => document.activeElement.id")


def test_turning_upright_keeps_the_chosen_piece_in_view(open_page):
    page = open_page("stacks", game=LONG, **screen(844, 390))
    tap_row(page, 9)
    assert scrolled(page) > 100
    turn_phone(page, 390, 720)
    assert is_inside(page, "#picture")
    assert is_inside(page, ".piece.sought", "#picture")


@pytest.mark.parametrize("offset", [20, 150])
@pytest.mark.parametrize(
    ("before", "after"),
    [((844, 390), (390, 844)), ((568, 320), (320, 568)), ((390, 664), (664, 390))],
)
def test_turning_after_a_short_scroll_shows_the_controls(
    open_page, arguments, before, after, offset
):
    # Chromium scrolls by itself on a turn only if it imitates a phone.
    page = open_page(*arguments, game=LONG, is_mobile=True, **screen(*before))
    page.evaluate(f"() => scrollTo(0, {offset})")
    assert scrolled(page) > 0
    turn_phone(page, *after)
    assert eventually(lambda: scrolled(page) == 0)
    assert is_uncovered(page, "#first")


def test_turning_keeps_the_place_in_a_long_table(open_page):
    game = stacks.Game([[0] * 40] * 40, [(row, 1, 1) for row in range(1, 41)])
    page = open_page("stacks", "--max-turns", 1, game=game, is_mobile=True, **screen(844, 390))
    row = "#stacks tbody tr:nth-child(15)"
    page.locator(row).evaluate("(e) => e.scrollIntoView({ block: 'center' })")
    for view in ((390, 844), (844, 390)):
        turn_phone(page, *view)
        assert eventually(lambda: is_uncovered(page, row))


def test_a_change_of_height_alone_does_not_scroll(page):
    """A phone's address bar slides away as the reader starts to scroll."""
    page.evaluate("() => scrollTo(0, 60)")
    turn_phone(page, 390, 776)
    assert eventually(lambda: page.evaluate("() => innerHeight") == 776)
    settle(page)
    assert scrolled(page) > 0


def test_a_row_pauses_play(open_page):
    page = open_page("stacks", game=LONG, **screen(390, 720))
    page.evaluate(FAKE_CLOCK)
    page.click("#play")
    page.locator("#stacks tbody tr").nth(3).click()
    page.evaluate("() => runFor(5000)")
    assert page.locator(".piece.sought").all_text_contents() == ["4"]
    assert page.inner_text("#play") == "Play"


def test_a_drag_pauses_play(page):
    page.evaluate(FAKE_CLOCK)
    page.click("#play")
    place = where(page)
    page.mouse.move(200, 200)
    page.mouse.down()
    page.mouse.move(150, 150)
    page.evaluate("() => runFor(5000)")
    page.mouse.up()
    assert (where(page), page.inner_text("#play")) == (place, "Play")


def test_holding_the_slider_pauses_play(page):
    page.evaluate(FAKE_CLOCK)
    page.click("#play")
    thumb = "(e) => 8 + ((e.value - e.min) / (e.max - e.min)) * (e.offsetWidth - 16)"
    x = box_of(page, "#slider")["x"] + page.locator("#slider").evaluate(thumb)
    page.mouse.move(x, middle_of(page, "#slider")[1])
    page.locator("#slider").evaluate(  # a press on the thumb itself changes no value
        "(e) => e.parentNode.addEventListener('input', (event) => event.stopPropagation(), true)"
    )
    page.mouse.down()
    paused = eventually(lambda: page.inner_text("#play") == "Play")
    page.mouse.up()
    assert paused


def test_the_zoom_box_pauses_play(page):
    page.evaluate(FAKE_CLOCK)
    page.click("#play")
    page.click("#zoom")
    assert eventually(lambda: page.inner_text("#play") == "Play")


def test_a_button_enter_and_escape_each_lead_back_to_the_current_step(page, arguments):
    def press_enter():
        page.focus(FIELD[arguments[0]])
        page.keyboard.press("Enter")

    place, current = where(page), CURRENT[arguments[0]]
    for go_back in (
        press_enter,
        lambda: page.click("#way-back"),
        lambda: page.keyboard.press("Escape"),
    ):
        pan_to_the_far_side(page)
        assert not is_inside(page, current, "#picture")
        go_back()
        settle(page)
        assert is_inside(page, current, "#picture")
        assert where(page) == place
        assert not page.is_visible("#way-back")


@pytest.mark.parametrize("view", [(320, 568), (568, 320)])
def test_the_way_back_covers_none_of_the_picture_and_returns_to_the_sentence(open_page, view):
    corners = [(6, 6, 1), (1, 1, 1), (1, 12, 2), (12, 1, 1), (12, 12, 2)]
    game = stacks.Game([[0] * 12] * 12, corners)
    page = open_page("stacks", "--max-turns", 1, game=game, **screen(*view))
    for piece in (2, 3, 4, 5):
        tap_row(page, piece)
        assert page.is_visible("#way-back")
        assert is_inside(page, "#way-back")
        button = box_of(page, "#way-back")
        assert button["y"] + button["height"] <= box_of(page, "#picture")["y"] + 0.5
    page.click("#way-back")
    assert eventually(lambda: is_inside(page, "#where"))


def test_the_readers_choice_of_zoom_stays(page, arguments):
    page.click("#zoom")
    page.fill(FIELD[arguments[0]], "700")
    page.keyboard.press("Enter")
    assert (" 700" in where(page), page.is_checked("#zoom")) == (True, False)
    if arguments == GAME:
        tap_row(page, 2)
        assert not page.is_checked("#zoom")


@pytest.mark.parametrize("text", ["5", "330"])
def test_a_click_on_a_tile_wins_over_a_typed_number(open_page, text):
    page = open_page(*SPIRAL, **screen(390, 720))
    go_to(page, pick=331)
    page.fill("#pick", text)
    page.mouse.move(*middle_of(page, ".hexagon", 271))
    page.mouse.down()
    settle(page)
    page.mouse.up()
    assert (where(page)[:9], page.input_value("#pick")) == ("Tile 272 ", "272")
    assert focused(page) != "pick"


def test_a_click_on_the_board_leaves_the_field_and_goes_to_the_typed_turn(open_page):
    page = open_page("stacks", game=LONG)
    page.fill("#turn", "40")
    page.click("#picture")
    assert where(page).startswith("Turn 40,")


@pytest.mark.parametrize(
    ("arguments", "texts", "refused", "message"),
    [
        (SPIRAL, {"pick": "12000"}, "pick", "This page has tiles 1 to 1200"),
        (GAME, {"turn": "5", "piece": "44"}, "piece", "This game has pieces 1 to 9"),
        (GAME, {"turn": "5x", "piece": "4"}, "turn", "This page has turns 1 to 1000"),
        (GAME, {"turn": "5", "piece": "0"}, "piece", "This game has pieces 1 to 9"),
        (GAME, {"turn": "1000", "piece": "9"}, "piece", f"Turn 1000 ends with piece {LAST_PIECE}"),
    ],
)
def test_a_refusal_keeps_the_text_and_the_focus_and_moves_nothing(
    open_page, arguments, texts, refused, message
):
    def kept():
        return {name: page.input_value(f"#{name}") for name in texts}

    page = open_page(*arguments, game=LONG, **screen(320, 568))
    layout = [box_of(page, part)["y"] for part in ("#controls", "#details")]
    go_to(page, **texts)
    assert (kept(), focused(page), where(page)) == (texts, refused, message)
    assert [box_of(page, part)["y"] for part in ("#controls", "#details")] == pytest.approx(
        layout, abs=1
    )
    page.focus("#speed")  # the reader may still leave
    assert (kept(), focused(page), where(page)) == (texts, "speed", message)
    go_to(page, **{refused: 1})
    assert re.match(r"(Tile|Turn|.* move) 1\b", where(page))


def test_no_control_drops_a_refused_number_before_the_reader_is_told(page, arguments):
    field = FIELD[arguments[0]]
    buttons = ["#first", "#leap-back", "#back", "#play", "#forward", "#leap-forward", "#last"]
    page.evaluate(FAKE_CLOCK)
    for control in (*buttons, "#slider", "#way-back"):
        page.fill("#slider", "331")
        pan_to_the_far_side(page)
        page.fill(field, "2000")
        page.click(control)
        state = page.input_value(field), page.input_value("#slider"), page.inner_text("#play")
        assert (where(page)[:13], *state) == ("This page has", "2000", "331", "Play"), control
        page.mouse.down()  # a second press, made with the message in view, goes ahead
        page.mouse.up()
        assert page.locator(".refused").count() == 0, control


def test_a_click_on_a_tile_does_not_drop_a_refused_number(open_page):
    page = open_page("spiral", 19)
    page.fill("#pick", "20")
    page.locator(".tile").nth(4).click()
    assert (where(page), page.input_value("#pick")) == ("This page has tiles 1 to 19", "20")


def test_the_way_back_goes_to_a_typed_number(page, arguments):
    pan_to_the_far_side(page)
    page.fill(FIELD[arguments[0]], "40")
    page.click("#way-back")
    assert re.match(r"(Tile|Turn) 40\b", where(page))


def test_the_track_works_for_a_mouse_on_a_touch_screen(page):
    # Not every driver can imitate a touch screen, so this does what the style sheet does on one.
    page.locator("#slider").evaluate("(e) => { e.style.pointerEvents = 'none' }")
    last = int(page.locator("#slider").evaluate("(e) => e.max"))
    x, y = middle_of(page, "#slider")
    page.click("#track")
    assert int(page.input_value("#slider")) == pytest.approx(last / 2, rel=0.02)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(385, y + 60)
    page.mouse.up()
    page.mouse.move(x, y)
    assert eventually(lambda: int(page.input_value("#slider")) == last)

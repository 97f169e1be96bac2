"""The controls of both pages: keys, fields and the address."""

import re

import pytest
from helpers import corridor_game
from looking import FAKE_CLOCK, LAST_PIECE, LONG, eventually, go_to, screen, where

from hexstack import spiral, stacks


def test_the_keys_work_whichever_control_was_used_last(open_page):
    page = open_page("stacks", game=LONG)
    page.evaluate(FAKE_CLOCK)
    for control in ("#first", "#speed", "#zoom", "#slider"):
        page.fill("#slider", "0")
        page.focus(control)
        zoomed = page.is_checked("#zoom")
        for key in ("ArrowRight", "ArrowRight", "Space"):
            page.keyboard.press(key)
        assert (where(page)[:14], page.inner_text("#play")) == ("Turn 1, move 3", "Pause")
        page.keyboard.press("Space")
        state = page.inner_text("#play"), page.input_value("#speed"), page.is_checked("#zoom")
        assert state == ("Play", "700", zoomed)


def test_up_and_down_choose_a_speed_once_tab_has_led_there(open_page):
    page = open_page("stacks", game=LONG)
    page.locator("#speed").evaluate("(e) => e.dispatchEvent(new Event('pointerdown'))")
    page.focus("#slider")
    page.keyboard.press("Tab")
    for key, speed in (("ArrowDown", "150"), ("ArrowUp", "700"), ("End", "20"), ("Home", "1400")):
        page.keyboard.press(key)
        assert (page.input_value("#speed"), where(page)) == (speed, "Start")


@pytest.mark.parametrize("control", ["#speed", "#slider", "#zoom", "#forward", "#stacks td"])
def test_the_mouse_leaves_the_keys_to_the_page(open_page, browser, control):
    def use_then_press(key):
        if control == "#speed" and browser != "chromium":  # only its driver can close the list
            page.locator(control).evaluate(
                "(e) => { e.dispatchEvent(new Event('pointerdown', { bubbles: true })); e.focus() }"
            )
        else:
            page.click(control)
            if control == "#speed":
                page.keyboard.press("Enter")  # closes the list
        before = int(page.input_value("#slider"))
        page.keyboard.press(key)
        assert page.input_value("#speed") == "700"
        return before, int(page.input_value("#slider"))

    page = open_page("stacks", game=LONG)
    assert use_then_press("Home")[1] == 0
    for key, moves in (("ArrowDown", len(LONG.pieces)), ("PageUp", 0)):
        before, after = use_then_press(key)
        assert after == before + moves
    use_then_press("End")
    assert where(page).startswith(f"Turn 1000, move {LAST_PIECE} ")


@pytest.mark.parametrize(
    ("arguments", "field", "typed", "key", "heading"),
    [
        (["spiral", 331], "#pick", "7", "ArrowDown", "Tile 19 "),
        (["spiral", 331], "#pick", "19", "ArrowUp", "Tile 7 "),
        (["spiral", 331], "#pick", "400", "ArrowDown", "This page has tiles"),
        (["stacks"], "#turn", "40", "ArrowDown", "Turn 41, move 1 "),
    ],
)
def test_a_leap_starts_from_the_typed_number(open_page, arguments, field, typed, key, heading):
    page = open_page(*arguments, game=LONG)
    page.fill(field, typed)
    page.keyboard.press(key)
    assert where(page).startswith(heading)
    assert page.input_value(field) in (
        [typed] if "page" in heading else re.findall(r"\d+", heading)
    )


@pytest.mark.parametrize(
    ("arguments", "first_of_the_last"),
    [(["spiral", 331], 272), (["stacks", "--max-turns", 3], 19)],
)
def test_no_leap_leads_on_from_the_last_ring_or_turn(open_page, arguments, first_of_the_last):
    page = open_page(*arguments, game=LONG)
    for step, can_leap in ((first_of_the_last, False), (first_of_the_last - 1, True)):
        page.fill("#slider", str(step))
        assert (
            page.locator("#leap-forward").evaluate("(e) => e.ariaDisabled == 'false'") == can_leap
        )
        page.keyboard.press("ArrowDown")
        assert (page.input_value("#slider") != str(step)) == can_leap


@pytest.mark.parametrize("last", [1, 2, 5, 7, 8, 10, 18, 20, 50, 340])
def test_a_ring_leap_goes_to_a_touching_tile_or_is_dimmed(open_page, last):
    page = open_page("spiral", last)
    leaps = page.evaluate(
        """() => {
            const [button, slider] = document.querySelectorAll("#leap-forward, #slider");
            return Array.from({ length: slider.max }, (_, i) => {
                slider.value = i + 1;
                slider.dispatchEvent(new Event("input"));
                const isDimmed = button.ariaDisabled === "true";
                button.click();
                return [slider.valueAsNumber, isDimmed];
            });
        }"""
    )
    assert len(leaps) == last
    ring = [ring for ring in range(12) for _ in range(6 * ring or 1)]  # of tiles 1, 2, ...
    earlier = {n: spiral.explain(n).neighbours for n in range(1, last + 1)}
    for tile, (reached, is_dimmed) in enumerate(leaps, 1):
        further_out = [n for n in earlier if tile in earlier[n] and ring[n - 1] > ring[tile - 1]]
        assert reached in (further_out or [tile])
        assert is_dimmed == (not further_out)


def test_a_typed_move_is_kept_by_the_address(open_page):
    page = open_page("stacks", game=LONG)
    go_to(page, turn=637, piece=4)
    assert page.evaluate("() => location.hash") == "#turn=637&piece=4"
    page.reload()
    assert where(page).startswith("Turn 637, move 4 of ")
    go_to(page, turn=1001)
    assert where(page) == "This page has turns 1 to 1000"


@pytest.mark.parametrize("text", ["400", "0", "abc"])
def test_a_refusal_lasts_until_the_next_edit_or_step(open_page, text):
    page = open_page("spiral", 331)
    go_to(page, pick=text)
    assert (where(page), page.is_visible("#steps")) == ("This page has tiles 1 to 331", True)
    page.fill("#pick", "4000")
    assert where(page).startswith("Tile 331 ")
    page.keyboard.press("Enter")
    assert where(page).startswith("This page")
    page.click("#back")
    assert where(page).startswith("Tile 330 ")


def test_a_typed_tile_is_visited_on_leaving_the_field(open_page):
    page = open_page("spiral", 1200)
    page.fill("#pick", "")
    for digit in "1019":
        page.keyboard.type(digit)
        assert where(page).startswith("Tile 1200 ")
    page.focus("#speed")
    assert where(page).startswith("Tile 1019 ")


def test_the_field_keeps_its_tile_through_a_space_and_back(open_page):
    page = open_page("spiral", 331)
    page.fill("#pick", "100")
    for key in ("Space", "Enter"):
        page.keyboard.press(key)
    assert (page.input_value("#pick"), page.inner_text("#play")) == ("100", "Play")
    page.goto("about:blank")
    page.go_back()
    assert (page.input_value("#pick"), where(page)) == ("100", "Tile 100 gets resource 5")


@pytest.mark.parametrize("arguments", [["stacks"], ["spiral", 331]])
def test_a_leap_back_and_forth_returns_and_nothing_jumps(open_page, arguments):
    page = open_page(*arguments, game=LONG, **screen(390, 720))
    layouts = set()
    for step in (3, 45, 100, 299):
        page.fill("#slider", str(step))
        place = where(page)
        for key in ["ArrowUp"] * (1 + (step > 9)) + ["ArrowDown"] * (1 + (step > 9)):
            page.keyboard.press(key)
            layouts.add(
                str(
                    page.locator("button, #details, tr").evaluate_all(
                        "all => all.map(e => [e.offsetLeft, e.getBoundingClientRect().top])"
                    )
                )
            )
        assert where(page) == place
    assert len(layouts) == 1


def test_zoom_enlarges_a_small_spiral(open_page):
    page = open_page("spiral", 19)
    before = page.locator(".outline.chosen").bounding_box()["width"]
    page.click("#zoom")
    assert page.locator(".outline.chosen").bounding_box()["width"] > 1.5 * before
    assert page.locator(".arrow").count() == 18


def test_the_end_shows_who_had_not_moved(open_page):
    game = stacks.Game(
        [[0] * 6] * 6, [(1, 1, 1), (1, 5, 2), (1, 2, 1), (1, 3, 1), (1, 4, 1), (6, 6, 1)]
    )
    page = open_page("stacks", game=game)
    assert not page.is_visible("#waiting")
    page.keyboard.press("End")
    assert page.inner_text("#waiting") == "Pieces 5 and 6 had not moved yet."
    assert page.locator(".piece.waiting").all_text_contents() == ["5", "6"]


def test_titles_and_a_page_with_no_moves(open_page):
    page = open_page("stacks", "--game", 2, "--turn", 0, game=f"{LONG}{corridor_game([4])}")
    assert (page.title(), "Play" in page.inner_text("#sentence")) == ("stacks, game 2", False)


def test_a_reload_straight_after_a_held_key_keeps_the_place(open_page):
    page = open_page("stacks", game=LONG)
    page.evaluate(FAKE_CLOCK)
    page.evaluate(
        "() => { for (let i = 0; i < 500; i++)"
        " document.dispatchEvent(new KeyboardEvent('keydown', { key: 'ArrowRight' })) }"
    )
    place = where(page)
    page.reload()
    assert where(page) == place != "Start"
    page.evaluate("() => { for (let i = 0; i < 300; i++) document.getElementById('back').click() }")
    address = f"#turn={page.input_value('#turn')}&piece={page.input_value('#piece')}"
    assert eventually(lambda: page.evaluate("() => location.hash") == address)


def test_a_piece_that_the_last_turn_lacks_is_kept_until_enter(open_page):
    count = len(LONG.pieces)
    assert count > LAST_PIECE
    page = open_page("stacks", game=LONG)
    page.keyboard.press("End")
    for field, text in (("#piece", count), ("#turn", 637)):
        page.click(field)
        page.locator(field).evaluate("(e) => e.select()")
        page.keyboard.type(str(text))
    page.keyboard.press("Enter")
    assert where(page) == f"Turn 637, move {count} of {count}"
    go_to(page, turn="1,000")
    assert (page.input_value("#turn"), page.input_value("#piece")) == ("1000", str(LAST_PIECE))


@pytest.mark.parametrize(
    ("arguments", "address", "heading"),
    [
        (["stacks"], "#turn=637", "Turn 637, move 1 "),
        (["stacks"], "#turn=2000&piece=1", "This page has turns 1 to 1000"),
        (["stacks"], "#turn=1000&piece=9", f"Turn 1000 ends with piece {LAST_PIECE}"),
        (["stacks", "--turn", 0], "#turn=1&piece=1", "This page has no moves"),
        (["spiral", 331], "#tile=500", "This page has tiles 1 to 331"),
    ],
)
def test_an_address_is_followed_or_refused_and_escape_clears_that(
    open_page, arguments, address, heading
):
    page = open_page(*arguments, game=LONG)
    url = page.evaluate("() => location.href").partition("#")[0]
    page.goto("about:blank")
    page.goto(url + address)
    assert where(page).startswith(heading)
    page.keyboard.press("Escape")
    assert page.locator(".refused").count() == 0


def test_a_held_space_and_a_tab_leave_it_playing(open_page):
    page = open_page("stacks", game=LONG)
    page.evaluate(FAKE_CLOCK)
    page.keyboard.press("Space")
    page.evaluate(
        "() => document.dispatchEvent(new KeyboardEvent('keydown', { key: ' ', repeat: true }))"
    )
    page.focus("#turn")
    for _ in range(2):
        page.keyboard.press("Tab")
    assert page.inner_text("#play") == "Pause"


def test_a_held_enter_leaves_it_playing(open_page, only_chromium):
    page = open_page("stacks", game=LONG)
    page.evaluate(FAKE_CLOCK)
    page.focus("#play")
    for _ in range(4):
        page.keyboard.down("Enter")
        assert page.inner_text("#play") == "Pause"


def test_a_held_key_does_not_drop_a_refused_number(open_page, only_chromium):
    page = open_page("stacks", game=LONG)
    page.fill("#turn", "2000")
    for _ in range(3):
        page.keyboard.down("ArrowDown")
    assert (where(page), page.input_value("#turn")) == ("This page has turns 1 to 1000", "2000")


def test_the_keyboard_reaches_a_row(open_page):
    page = open_page("stacks", game=LONG)
    page.focus("#zoom")
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert page.locator(".piece.sought").all_text_contents() == ["2"]


@pytest.mark.parametrize("arguments", [["stacks", "--turn", "999-"], ["spiral", 6000]])
def test_numbers_are_written_as_in_the_fields_with_no_commas(open_page, arguments):
    page = open_page(*arguments, game=LONG)
    page.keyboard.press("End")
    text = page.inner_text("body")
    assert (bool(re.search(r"\d{4}", text)), re.findall(r"\d,\d", text)) == (True, [])


def test_a_page_says_when_it_holds_a_part(open_page):
    assert open_page("stacks", game=LONG).inner_text("#part") == ""
    page = open_page("stacks", "--turn", "5-9", game=LONG)
    assert page.inner_text("#part") == "This page holds only turns 5 to 9 of 1000."


@pytest.mark.parametrize("arguments", [["stacks"], ["spiral", 19]])
def test_with_scripts_off_a_page_says_that_it_needs_them(only_chromium, open_page, arguments):
    page = open_page(*arguments, game=LONG)
    assert "JavaScript" not in page.inner_text("body")
    with page.context.browser.new_page(offline=True, java_script_enabled=False) as dead:
        dead.goto(page.url)
        assert "This page needs JavaScript" in dead.inner_text("body")
        assert not dead.is_visible("#play")

"""The pages in the hand: keys, fields, the address, zoom and small screens."""

import pytest
from helpers import corridor_game, stored_game

from hexstack import stacks

LONG = stored_game("ends-1000-0")
PHONES = [(390, 720), (720, 390), (844, 390)]
PIXELS = "(text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"


def screen(width, height):
    return {"viewport": {"width": width, "height": height}, "reduced_motion": "reduce"}


def where(page):
    return page.inner_text("#where")


def is_inside(page, selector, outer):
    box = page.locator(selector).first.bounding_box()
    return all(
        outer[at] - 1 <= box[at] and box[at] + box[size] <= outer[at] + outer[size] + 1
        for at, size in (("x", "width"), ("y", "height"))
    )


def test_the_keys_work_whichever_control_was_used_last(open_page):
    page = open_page("stacks", game=LONG)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    for control in ("#first", "#speed", "#zoom", "#slider"):
        page.click("#first", force=True)
        page.focus(control)
        zoomed = page.is_checked("#zoom")
        for key in ("ArrowRight", "ArrowRight", "Space"):
            page.keyboard.press(key)
        assert (where(page)[:14], page.inner_text("#play")) == ("Turn 1, move 3", "Pause")
        page.keyboard.press("Space")
        state = page.inner_text("#play"), page.input_value("#speed"), page.is_checked("#zoom")
        assert state == ("Play", "700", zoomed)


def test_a_typed_move_is_kept_by_the_address(open_page):
    page = open_page("stacks", game=LONG)
    page.fill("#turn", "637")
    page.fill("#piece", "4")
    assert page.evaluate("location.hash") == "#turn=637&piece=4"
    page.reload()
    assert where(page).startswith("Turn 637, move 4 of ")
    page.fill("#turn", "1001")
    assert where(page).startswith("This page has turns 1 to 1000")


def test_a_tile_that_the_page_lacks(open_page):
    page = open_page("spiral", 331)
    for text in ("400", "0", "abc"):
        page.fill("#pick", "")
        page.keyboard.type(text)
        assert (where(page), page.is_visible("#steps")) == ("This page has tiles 1 to 331", False)
    page.fill("#pick", "100")
    page.keyboard.press("Space")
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
                    page.eval_on_selector_all(
                        "button, tr",
                        "all => all.map(e => [e.offsetLeft, e.getBoundingClientRect().top])",
                    )
                )
            )
        assert where(page) == place
    assert len(layouts) == 1


@pytest.mark.parametrize(("size", "view"), [(50, (1280, 800)), *((12, phone) for phone in PHONES)])
def test_the_zoom_follows_the_move_at_a_readable_size(open_page, size, view):
    boards, pieces = stacks.random_arrays(1, size=size, seed=3)
    page = open_page(
        "stacks",
        "--max-turns",
        3,
        game=stacks.Game(boards.tolist()[0], pieces.tolist()[0]),
        **screen(*view),
    )
    whole = {"x": 0, "y": 0, "width": view[0], "height": view[1]}
    for _ in range(5):
        page.keyboard.press("ArrowRight")
        assert is_inside(page, ".piece.mover", page.locator("#picture").bounding_box())
        assert page.eval_on_selector(".piece.mover text", PIXELS) >= 10
    assert all(
        is_inside(page, part, whole)
        for part in ("#picture", "#sentence", "#last", "#zoom", "#speed")
    )


@pytest.mark.parametrize("view", PHONES)
def test_the_spiral_on_a_phone(open_page, view):
    page = open_page("spiral", 331, **screen(*view))
    whole = {"x": 0, "y": 0, "width": view[0], "height": view[1]}
    assert is_inside(page, ".outline.chosen", page.locator("#picture").bounding_box())
    assert page.eval_on_selector(".tile >> nth=330 >> text=331", PIXELS) >= 10
    assert all(is_inside(page, part, whole) for part in ("#steps", "#counts", "#zoom", "#speed"))


def test_zoom_enlarges_a_small_spiral(open_page):
    page = open_page("spiral", 19)
    before = page.locator(".outline.chosen").bounding_box()["width"]
    page.check("#zoom")
    assert page.locator(".outline.chosen").bounding_box()["width"] > 1.5 * before
    assert page.locator(".arrow").count() == 18


def test_a_double_click_on_the_largest_spiral(open_page, tmp_path):
    page = open_page("spiral", 10_000, **screen(390, 720))
    assert (tmp_path / "0.html").stat().st_size < 500_000
    page.fill("#pick", "5005")
    box = page.locator(".tile").nth(5001).bounding_box()
    page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert where(page).startswith("Tile 5002 ")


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

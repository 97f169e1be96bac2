"""The layout on a phone, upright and on its side."""

import pytest
from helpers import stored_game
from looking import LONG, PHONES, box_of, go_to, is_inside, random_game, screen, text_height

SCROLLING_BOXES = """(all) => all
    .filter((e) => e.id !== "picture" && getComputedStyle(e).overflowY !== "visible")
    .filter((e) => e.scrollHeight > e.clientHeight + 1)
    .map((e) => e.id || e.tagName)"""


@pytest.mark.parametrize("view", PHONES)
@pytest.mark.parametrize(
    ("arguments", "words"), [(["stacks"], "#ending"), (["spiral", 1200], "#steps")]
)
def test_only_the_page_scrolls_and_the_sentence_is_in_view(open_page, arguments, words, view):
    page = open_page(*arguments, game=LONG, **screen(*view))
    page.keyboard.press("End")
    assert page.locator("body *:not(svg, svg *)").evaluate_all(SCROLLING_BOXES) == []
    assert all(is_inside(page, part) for part in ("#picture", "#controls", "#where", words))


@pytest.mark.parametrize(
    ("size", "view", "is_zoomed"),
    [(12, (1366, 657), False), *((6, phone, False) for phone in PHONES), (12, PHONES[0], True)],
)
def test_a_board_opens_whole_if_it_can_be_read(open_page, size, view, is_zoomed):
    page = open_page("stacks", "--max-turns", 3, game=random_game(size), **screen(*view))
    assert page.is_checked("#zoom") == is_zoomed != is_inside(page, "#picture svg", "#picture")
    assert min(text_height(page, ".piece text"), text_height(page, ".label text")) >= 10


def test_a_typed_tile_can_be_read_after_zooming_out(open_page):
    page = open_page("spiral", 1200, **screen(*PHONES[0]))
    page.click("#zoom")
    go_to(page, pick=700)
    assert is_inside(page, ".outline.chosen", "#picture")
    assert text_height(page, ".tile text:first-of-type", 699) >= 10


@pytest.mark.usefixtures("only_chromium")
def test_turning_the_phone_keeps_the_place(open_page):
    def settle():
        page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def turn(width, height):
        page.set_viewport_size({"width": width, "height": height})
        settle()

    page = open_page("spiral", 1200, **screen(390, 844))
    turn(844, 390)
    assert is_inside(page, ".outline.chosen", "#picture")
    page.locator(".hexagon").first.evaluate(
        "(e) => e.parentNode.classList.remove('away')"
        " || e.scrollIntoView({ block: 'center', inline: 'center' })"
    )
    settle()
    turn(390, 844)
    assert is_inside(page, ".hexagon", "#picture")


def test_controls_are_large_enough_for_a_finger_and_for_large_text(open_page):
    page = open_page("stacks", game=stored_game("carried-turn"), **screen(360, 640))
    sides = "(all) => all.flatMap((e) => [e.offsetWidth, e.offsetHeight])"
    assert (
        min(page.locator("button, select, #turn, #slider, #zoom-label").evaluate_all(sides)) >= 44
    )
    page.evaluate("() => { document.documentElement.style.fontSize = '32px' }")
    fits = "(all) => all.every((e) => e.scrollWidth <= e.clientWidth)"
    assert page.locator("button, #panel").evaluate_all(fits)


def test_dashed_outlines_share_no_edge(open_page):
    page = open_page("spiral", 19)
    assert box_of(page, ".outline")["width"] < box_of(page, ".hexagon")["width"] - 2

"""The layout on a phone, upright and on its side."""

import pytest
from helpers import stored_game
from looking import (
    LONG,
    PHONES,
    SIX_HIGH,
    SMALL_PHONES,
    box_of,
    eventually,
    is_inside,
    random_game,
    screen,
    settle,
    text_height,
    turn_phone,
)

from hexstack import stacks

SCROLLING_BOXES = """(all) => all
    .filter((e) => e.id !== "picture" && getComputedStyle(e).overflowY !== "visible")
    .filter((e) => e.scrollHeight > e.clientHeight + 1)
    .map((e) => e.id || e.tagName)"""


@pytest.mark.parametrize("view", PHONES + SMALL_PHONES)
@pytest.mark.parametrize(
    ("arguments", "words"), [(["stacks"], "#ending"), (["spiral", 1200], "#steps")]
)
def test_only_the_page_scrolls_and_the_sentence_is_in_view(open_page, arguments, words, view):
    page = open_page(*arguments, game=LONG, **screen(*view))
    page.keyboard.press("End")
    assert page.locator("body *:not(svg, svg *)").evaluate_all(SCROLLING_BOXES) == []
    assert all(is_inside(page, part) for part in ("#picture", "#controls", "#where", words))
    assert box_of(page, "#last")["y"] == box_of(page, "#first")["y"]
    if view == (390, 844):  # the picture leaves room for a swipe that scrolls the page
        assert box_of(page, "#picture")["height"] <= 844 / 2


@pytest.mark.parametrize(
    ("size", "view", "is_zoomed"),
    [
        (12, (1366, 657), False),
        (12, PHONES[0], True),
        *((6, phone, False) for phone in PHONES),
        *((4, phone, False) for phone in SMALL_PHONES),
    ],
)
def test_a_board_opens_whole_if_it_can_be_read(open_page, size, view, is_zoomed):
    page = open_page("stacks", "--max-turns", 3, game=random_game(size), **screen(*view))
    assert page.is_checked("#zoom") == is_zoomed != is_inside(page, "#picture svg", "#picture")
    assert min(text_height(page, ".piece text"), text_height(page, ".label text")) >= 10


@pytest.mark.parametrize(("view", "is_zoomed"), [((390, 844), False), ((320, 664), True)])
def test_a_final_stack_of_six_can_be_read(open_page, view, is_zoomed):
    page = open_page("stacks", game=SIX_HIGH, **screen(*view))
    assert not page.is_checked("#zoom")
    page.keyboard.press("End")
    assert text_height(page, ".piece.mover text") >= 10
    assert (page.is_checked("#zoom"), is_inside(page, ".full", "#picture")) == (is_zoomed, True)


def test_the_row_and_column_numbers_leave_the_last_outline_whole(open_page):
    pieces = [(1, 4, 2), (1, 3, 2), (1, 2, 2), (1, 1, 3)]
    game = stacks.Game([[0] * 4, [2, 0, 0, 0], [0] * 4, [0] * 4], pieces)
    page = open_page("stacks", game=game)
    page.keyboard.press("End")
    reach = "(e) => e.x.baseVal.value - parseFloat(getComputedStyle(e).strokeWidth) / 2"
    thickness = "(all) => all.map((e) => e.getBBox()).map((b) => b.x + Math.min(b.width, b.height))"
    strips = page.locator(".strip").evaluate_all(thickness)
    assert max(strips) <= page.locator(".full").evaluate(reach) < 32


def test_a_stack_is_listed_on_one_line(open_page):
    page = open_page("stacks", game=SIX_HIGH, **screen(390, 844))
    page.keyboard.press("End")
    lines_at_each_width = """(sentence) => {
        const walker = document.createTreeWalker(sentence, NodeFilter.SHOW_TEXT);
        while (walker.nextNode() && !walker.currentNode.data.includes("3 2 1 6 5 4"));
        const [text, range] = [walker.currentNode, new Range()];
        range.setStart(text, text.data.indexOf("3 2 1 6 5 4"));
        range.setEnd(text, range.startOffset + 11);
        return Array.from({ length: 200 }, (_, i) => {
            sentence.style.width = `${150 + i}px`;
            return new Set([...range.getClientRects()].map(({ top }) => top)).size;
        });
    }"""
    assert set(page.locator("#sentence").evaluate(lines_at_each_width)) == {1}


def test_turning_the_phone_keeps_the_place(open_page):
    page = open_page("spiral", 1200, **screen(390, 844))
    turn_phone(page, 844, 390)
    assert is_inside(page, ".outline.chosen", "#picture")
    page.locator("#picture").evaluate(
        "(e) => e.scrollTo((e.scrollWidth - e.clientWidth) / 2,"
        " (e.scrollHeight - e.clientHeight) / 2)"
    )
    turn_phone(page, 390, 844)
    assert is_inside(page, ".hexagon", "#picture")


def test_controls_are_large_enough_for_a_finger(open_page):
    page = open_page("stacks", game=stored_game("carried-turn"), **screen(360, 640))
    sides = "(all) => all.flatMap((e) => [e.offsetWidth, e.offsetHeight])"
    controls = page.locator("#controls button, select, #turn, #slider, #zoom-label")
    assert min(controls.evaluate_all(sides)) >= 44


@pytest.mark.parametrize("view", [*SMALL_PHONES, (390, 664), (1024, 768)])
@pytest.mark.parametrize("arguments", [["stacks"], ["spiral", 6000]], ids=["stacks", "spiral"])
def test_large_text_stays_in_its_box(open_page, arguments, view):
    # The last sentence lists a stack of six pieces, each with a number of three digits.
    idle = [(row, column, 1) for row in range(8, 19, 2) for column in range(1, 35, 2)]
    game = stacks.Game([[0] * 36] * 36, [*idle, *SIX_HIGH.pieces])
    page = open_page(*arguments, game=game, **screen(*view))
    page.keyboard.press("End")
    page.locator("#picture").evaluate("(e) => e.scrollTo(e.scrollWidth, e.scrollHeight)")
    assert eventually(lambda: page.is_visible("#way-back"))
    spilling = """(all) => all
        .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 5)
        .map((e) => e.id || e.tagName)"""
    boxes = page.locator("header, button, #panel, #details, th, td")
    for percent in (100, 130, 150, 200):
        page.evaluate(f"() => {{ document.documentElement.style.fontSize = '{percent}%' }}")
        settle(page)
        assert boxes.evaluate_all(spilling) == [], percent
        assert box_of(page, "#picture")["height"] >= 150, percent


@pytest.mark.parametrize("view", [*SMALL_PHONES, (568, 260), (667, 375)])
def test_no_blank_line_parts_the_sentences_about_a_tile(open_page, view):
    page = open_page("spiral", 1200, **screen(*view))
    gaps = """(steps) => {
        const walker = document.createTreeWalker(steps, NodeFilter.SHOW_TEXT);
        const [range, lines] = [new Range(), []];
        while (walker.nextNode()) {
            range.selectNode(walker.currentNode);
            lines.push(...range.getClientRects());
        }
        return lines.slice(1).map((line, i) => line.top - lines[i].bottom);
    }"""
    for tile in (1, 2, 331, 1200):
        page.fill("#slider", str(tile))
        assert max(page.locator("#steps").evaluate(gaps)) < 8


@pytest.mark.parametrize("view", [*SMALL_PHONES, (667, 375), (360, 640)])
@pytest.mark.parametrize("arguments", [["stacks"], ["spiral", 19]])
def test_the_buttons_can_be_read_and_share_one_row(open_page, arguments, view):
    page = open_page(*arguments, game=LONG, **screen(*view))
    sizes = "(all) => all.map((e) => parseFloat(getComputedStyle(e).fontSize))"
    assert min(page.locator("button").evaluate_all(sizes)) >= (12 if view[0] > 320 else 11)
    assert box_of(page, "#last")["y"] == box_of(page, "#first")["y"]


def test_dashed_outlines_share_no_edge(open_page):
    page = open_page("spiral", 19)
    assert box_of(page, ".outline")["width"] < box_of(page, ".hexagon")["width"] - 2

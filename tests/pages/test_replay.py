"""The replay page in a real browser."""

import os

import pytest
from helpers import stored_game
from looking import FAKE_CLOCK, go_to

from hexstack import spiral, stacks
from hexstack._command.problems.spiral.words import choice_sentences

DIRECTIONS = {"rotate(0)": 1, "rotate(180)": 2, "rotate(270)": 3, "rotate(90)": 4}
# Where each piece is drawn, read from the picture and not from the page's data.
DRAWN = """() => [...document.querySelectorAll(".piece")].map((piece) => {
    const { e, f } = new DOMMatrix(piece.style.transform);
    return [e, f, piece.querySelector("path").getAttribute("transform").split(" ").pop()];
})"""


def drawn_position(page):
    drawn = page.evaluate(DRAWN)
    cells = [(int((y - 32) // 80) + 1, int((x - 32) // 80) + 1) for x, y, _ in drawn]
    return tuple(
        (
            *cell,
            DIRECTIONS[arrow],
            sum(c == cell and d[1] > y for c, d in zip(cells, drawn, strict=True)),
        )
        for cell, (_, y, arrow) in zip(cells, drawn, strict=True)
    )


@pytest.mark.parametrize(("problem", "turns"), [("stacks", 5), ("stacks-bottom", 3)])
def test_stepping_to_the_end_and_back(open_page, problem, turns):
    game = stored_game("carried-turn")
    moves = list(stacks.trace(game, turns, problem == "stacks-bottom"))
    page = open_page(problem, "--max-turns", turns, game=game)
    for move in moves:
        page.keyboard.press("ArrowRight")
        assert drawn_position(page) == move.position
        stays = move.source == move.target
        marked = [
            page.locator(f".piece.{c}").all_text_contents() for c in ("moved", "staying", "mover")
        ]
        load, piece = list(map(str, sorted(move.load))), [str(move.piece)]
        assert marked == [load * (not stays), piece * stays, piece]
        assert page.is_visible(".full") == move.ends
        assert page.inner_text("#sentence").startswith(f"Piece {move.piece} ")
    assert page.locator("#ending.reached").count() == 1
    for move in moves[-2::-1]:
        page.keyboard.press("ArrowLeft")
        assert drawn_position(page) == move.position


def test_a_thousand_turns(open_page, tmp_path):
    game = stored_game("ends-1001-1")
    moves = list(stacks.trace(game))
    page = open_page("stacks", game=game)
    assert (tmp_path / "0.html").stat().st_size < 1_000_000
    page.keyboard.press("End")
    assert drawn_position(page) == moves[-1].position
    page.keyboard.press("ArrowUp")
    assert drawn_position(page) == moves[-1 - len(game.pieces)].position
    page.fill("#slider", "4321")
    assert drawn_position(page) == moves[4320].position
    page.click("#leap-forward")
    assert drawn_position(page) == moves[4320 + len(game.pieces)].position


@pytest.mark.usefixtures("only_chromium")
def test_a_step_redraws_only_what_moved(open_page):
    pieces = [(row, column, 1) for row in range(1, 11) for column in range(1, 20, 2)]
    page = open_page("stacks", "--max-turns", 1, game=stacks.Game([[0] * 20] * 20, pieces))
    page.keyboard.press("ArrowRight")
    touched = """() => {
        const watcher = new MutationObserver(() => {});
        watcher.observe(document.body, { subtree: true, attributes: true, childList: true });
        document.getElementById("forward").click();
        const parts = watcher.takeRecords().map(({ target }) => target.closest(".piece, tr"));
        return new Set(parts.filter(Boolean)).size;
    }"""
    assert (
        page.evaluate(touched) == 4
    )  # the drawing and the row of this piece, and of the one before


@pytest.mark.usefixtures("only_chromium")
def test_a_large_spiral_never_lays_out_the_tiles_that_are_out_of_view(open_page):
    page = open_page("spiral", 3000, viewport={"width": 390, "height": 844})
    page.add_init_script(
        """window.wereHidden = 0;
        new MutationObserver((records) => {
            const hides = ({ target, oldValue }) => target.matches(".away") && oldValue === "tile";
            wereHidden += records.filter(hides).length;
        }).observe(document, { subtree: true, attributeOldValue: true });"""
    )
    page.reload()
    assert 20 < page.locator(".tile:not(.away)").count() < 300
    assert page.evaluate("() => wereHidden") < 300  # tiles that were shown first, and then hidden


def test_play_and_pause_in_a_range_of_turns(open_page):
    game = stored_game("carried-turn")
    page = open_page("stacks", "--turn", "3-5", game=game)
    assert drawn_position(page) == list(stacks.trace(game, 2))[-1].position
    page.evaluate(FAKE_CLOCK)
    page.click("#play")
    page.evaluate("() => runFor(1500)")
    page.click("#play")
    page.evaluate("() => runFor(9000)")
    assert page.inner_text("#where") == "Turn 3, move 3 of 5"
    page.click("#play")
    page.evaluate("() => runFor(20_000)")
    assert (page.inner_text("#where"), page.inner_text("#play")) == ("Turn 5, move 5 of 5", "Play")


def test_the_spiral(open_page):
    page = open_page("spiral", 340, viewport={"width": 1400, "height": 850})
    page.locator(".tile").nth(330).click()
    why = spiral.explain(331)
    assert page.inner_text("#where") == f"Tile 331 gets resource {why.resource}"
    used = page.locator("#counts td:nth-child(2)").all_text_contents()
    assert used == list(map(str, why.counts))
    assert page.locator("#counts .chosen td").all_text_contents()[::2] == [
        f"{why.resource}",
        "laid",
    ]
    assert page.inner_text("#steps").splitlines() == choice_sentences(why)
    assert page.locator(".outline").count() == len(why.neighbours) + 1
    assert page.locator(".tile.later").count() == 9
    page.keyboard.press("Home")
    for n, resource in enumerate(spiral.sequence(20), 1):
        assert page.inner_text("#where") == f"Tile {n} gets resource {resource}"
        page.keyboard.press("ArrowRight")
    go_to(page, pick=100)
    assert page.locator(".tile:not(.later)").count() == 100
    page.click("#zoom")
    page.locator(".tile").nth(98).click()
    assert page.inner_text("#where").startswith("Tile 99 ")
    page.click("#zoom")
    assert page.locator(".tile:not(.away)").count() == 340


@pytest.mark.usefixtures("only_chromium")
def test_a_phone_and_the_dark(open_page):
    def background(page):
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    view = {"viewport": {"width": 320, "height": 640}}
    light = open_page("stacks", game=stored_game("ends-1000-0"), **view)
    dark = open_page("spiral", 50, color_scheme="dark", **view)
    assert background(light) != background(dark)
    for page in (light, dark):
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such file name")
def test_a_file_name_with_markup_stays_text(open_page, tmp_path):
    path = tmp_path / "<img src=x onerror=alert(1)>&amp;$data 한글.in"
    path.write_text(str(stored_game("carried-turn")))
    page = open_page("stacks", path)
    assert page.inner_text("h1") == page.title() == f"stacks: {path.name}"
    assert page.locator("h1").evaluate("(e) => e.title") == page.title()
    assert page.locator("img").count() == 0

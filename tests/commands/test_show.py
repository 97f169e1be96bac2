import json
import shlex
from xml.etree import ElementTree

import pytest
from helpers import corridor_game, hexstack, sparse_game, stored_game, written

from hexstack import spiral, stacks
from hexstack._command.problems.stacks.words import move_sentence

GAME = stored_game("carried-turn")
SVG = "{http://www.w3.org/2000/svg}"


def show(*arguments, game=GAME, **options):
    return hexstack("show", *arguments, stdin=str(game), **options)


def test_one_sentence_for_each_rule():
    said = [move_sentence(move, 4) for move in stacks.trace(GAME)]
    assert said[2] == "Piece 3 moves left to red (4, 3)."
    assert said[6] == "Piece 2 meets blue, turns round and moves up to red (1, 3)."
    assert said[19] == (
        "Piece 5 meets the edge, turns round to face left, and is blocked by blue, so it stays."
    )
    assert said[24] == (
        "Piece 5 moves left with piece 2 to red (4, 3), which reverses their order: "
        "the stack is 4 3 2 5."
    )
    assert "Piece 5 is not at the bottom, so it stays." in show("stacks-bottom").stdout


def test_a_short_game_is_shown_whole():
    text = show("stacks").stdout
    assert text.count("\n  Piece ") == 25
    assert " 1 | . 5< | r    | r 2^ | b    |" in text
    assert "| r 4^ 3> 2v 5< |" in text
    assert text.endswith("The game ends on turn 5, when a cell holds 4 or more pieces.\n")


def test_a_long_game_shows_its_start_and_its_end():
    game = stored_game("ends-1000-0")
    text = show("stacks", game=game).stdout
    assert len(text.splitlines()) < 120
    assert all(part in text for part in ("Turn 1\n", "turns 3-998 are left out", "Turn 1000\n"))
    picked = show("stacks", "--turn", "500-501", game=game).stdout.splitlines()
    assert [line for line in picked if line.startswith("Turn")] == ["Turn 500", "Turn 501"]


@pytest.mark.usefixtures("in_an_empty_folder")
def test_the_command_for_left_out_turns_runs():
    written("two.in", f"{GAME}{corridor_game([4])}")
    text = show("stacks", "two.in", "--game", 2, "--max-turns", 70).stdout
    (command,) = (line for line in text.splitlines() if "hexstack show" in line)
    assert "\nTurn 11\n" not in text
    assert "\nTurn 11\n" in hexstack(*shlex.split(command)[1:]).stdout


@pytest.mark.usefixtures("backend")
def test_a_late_turn_is_found_through_the_cycle():
    game = corridor_game([4, 6])
    early, late = (
        show("stacks", "--json", "--max-turns", 2**70, "--turn", turn, game=game).stdout
        for turn in (17, 17 + 30 * 2**60)
    )
    assert late.replace(str(17 + 30 * 2**60), "17") == early
    assert "Turn 1000000000\n" in show("stacks", "--max-turns", 10**9, game=game).stdout
    apart = show("stacks", "--json", "--max-turns", "none", "--turn", 10**20, game=sparse_game())
    assert json.loads(apart.stdout.splitlines()[0])["to"] == [1, 102 - abs(101 - 10**20 % 202)]


def test_the_two_kinds_of_minus_one():
    assert show("stacks", game=stored_game("ends-1001-0")).stdout.endswith(
        "not ended by turn 1000, so the answer is -1. It would end on turn 1001.\n"
    )
    never = show("stacks", "--max-turns", "none", game=corridor_game([3, 4])).stdout
    assert "the position after turn 1 comes back every 12 turns" in never


@pytest.mark.parametrize(
    ("name", "limit", "ending"),
    [
        ("carried-turn", 4, "The game was stopped after 4 turns."),
        ("ends-1000-0", 999, "The game was stopped after 999 turns."),
        ("ends-1000-0", "none", "The game ends on turn 1000, when a cell holds 4 or more pieces."),
        (
            "ends-1001-0",
            2000,
            "The game ends on turn 1001, when a cell holds 4 or more pieces. "
            "That is after turn 1000, so the judge expects -1.",
        ),
    ],
)
def test_another_limit_does_not_change_the_answer(name, limit, ending, tmp_path):
    arguments, game = ["stacks", "--max-turns", limit], stored_game(name)
    assert show(*arguments, game=game).stdout.splitlines()[-1] == ending
    show(*arguments, "-o", "game.html", game=game, cwd=tmp_path)
    assert f'"ending":"{ending}"' in (tmp_path / "game.html").read_text(encoding="utf-8")


def test_a_game_that_outlasts_a_later_limit():
    assert show("stacks", "--max-turns", 1001, game=corridor_game([8, 12, 14, 18])).stdout.endswith(
        "not ended by turn 1000, so the answer is -1. It was stopped after turn 1001.\n"
    )


@pytest.mark.parametrize("arguments", [["stacks"], ["spiral", 331]])
def test_plain_ascii_when_piped_and_the_same_text_in_colour(arguments):
    plain = show(*arguments, env={"PYTHONIOENCODING": "ascii", "COLUMNS": "20"}).stdout
    assert plain.isascii()
    assert "\x1b" not in plain
    assert plain == show(*arguments).stdout
    forced = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    assert "\x1b[" in show(*arguments, env=forced).stdout


def test_the_spiral_in_a_terminal():
    text = show("spiral", 331).stdout
    assert all(part in text for part in ("#331", "[3]", "(2)", "2 (tile 272)", "3 and 5 tie"))
    assert "#332" not in text
    assert "no neighbours yet" in show("spiral", 1).stdout
    assert f"resource {spiral.tile(5_000_000)}." in show("spiral", 5_000_000).stdout


def test_json_lines():
    lines = show("stacks", "--json").stdout.splitlines()
    assert len(lines) == 25
    assert lines[-1] == (
        '{"turn": 5, "piece": 5, "rule": "red", "load": [5, 2], "from": [4, 4], "to": [4, 3], '
        '"direction": 2, "stack": [4, 3, 2, 5]}'
    )
    assert show("stacks", "--json", "--turn", "5-").stdout.splitlines() == lines[20:]
    tiles = map(json.loads, show("spiral", 20, "--json").stdout.splitlines())
    assert [(t["tile"], t["resource"]) for t in tiles] == list(enumerate(spiral.sequence(20), 1))


def drawn(path, class_name):
    """The texts in each SVG element of this class. Also checks for scripts and links."""
    root = ElementTree.parse(path).getroot()
    assert {part.tag.removeprefix(SVG) for part in root.iter()} <= {
        *("svg", "title", "g", "rect", "path", "text")
    }
    assert not any("href" in name for part in root.iter() for name in part.attrib)
    return [list(part.itertext()) for part in root.iter() if part.get("class") == class_name]


def test_pictures(tmp_path):
    show("stacks", "--turn", 5, "-o", "board.svg", cwd=tmp_path)
    assert drawn(tmp_path / "board.svg", "piece") == [["1"], ["2"], ["3"], ["4"], ["5"]]
    assert "Turn 5: the game ends" in (tmp_path / "board.svg").read_text()
    show("spiral", 19, "-o", "small.svg", cwd=tmp_path)
    expected = [[str(n), str(resource)] for n, resource in enumerate(spiral.sequence(19), 1)]
    assert drawn(tmp_path / "small.svg", "tile") == expected
    show("spiral", 2000, "-o", "large.svg", cwd=tmp_path)
    assert drawn(tmp_path / "large.svg", "tile") == [[str(r)] for r in spiral.sequence(2000)]


def test_one_move(tmp_path):
    move = ["stacks", "--turn", 5, "--piece", 5]
    show(*move, "-o", "move.svg", cwd=tmp_path)
    assert drawn(tmp_path / "move.svg", "piece") == [["1"], ["2"], ["3"], ["4"], ["5"]] * 2
    picture = (tmp_path / "move.svg").read_text()
    assert ("which reverses their order" in picture, picture.count("#ffd23f")) == (True, 4)
    assert picture.count("4 3 2 5") == 2  # in the title, and on one line of the caption
    assert "| r 4^ 3> | r 5< 2v |" in show(*move).stdout.partition("Piece 5 moves")[0]
    assert show(*move, "--json").stdout == show("stacks", "--json").stdout.splitlines(True)[-1]


def test_a_game_shows_as_its_picture_in_jupyter():
    assert ElementTree.fromstring(GAME._repr_svg_()).tag == f"{SVG}svg"
    assert corridor_game([200])._repr_svg_() is None


def test_no_file_is_replaced_unasked(tmp_path):
    path = tmp_path / "notes.html"
    path.write_text("mine")
    assert (show("stacks", "-o", path).returncode, path.read_text()) == (2, "mine")
    assert show("stacks", "-o", path, "--force").returncode == 0
    assert show("stacks", "-o", path).returncode == 0  # the very same page


@pytest.mark.parametrize(
    ("arguments", "game", "message"),
    [
        ("spiral", GAME, "N, the tile to show"),
        ("spiral 10001 -o a.svg", GAME, "expected at most 10,000"),
        ("spiral 10001 -o a.html", GAME, "expected at most 10,000"),
        ("spiral 5 --turn 1", GAME, "--turn is not for spiral"),
        ("stacks -o a.png", GAME, "expected .svg or .html"),
        ("stacks -o none/a.svg", GAME, "a.svg: "),
        (f"stacks -o a.html --max-turns {2**63}", corridor_game([4]), "expected at most 100,000"),
        ("stacks --turn 6", GAME, "which has 5 turns"),
        ("stacks --turn 4 --max-turns 3", GAME, "which --max-turns stops after 3 turns"),
        ("stacks --piece 1", GAME, "--piece needs one turn"),
        ("stacks --turn 5 --piece 6", GAME, "which has 5 moves"),
        ("stacks --turn 5 --piece 1 -o a.html", GAME, "#turn=5&piece=1"),
        ("stacks --turn 3-2", GAME, "found '3-2'"),
        ("stacks", f"{GAME}{GAME}", "found 2 games; choose one with --game"),
        ("stacks --game 2", GAME, "found 1 game"),
        ("stacks", corridor_game([31]), "expected at most 30"),
        ("stacks -o a.svg", corridor_game([51]), "expected at most 50"),
        ("stacks -o a.html --max-turns 999999", corridor_game([3]), "expected at most 100,000"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_refusals(arguments, game, message, tmp_path):
    done = show(*arguments.split(), game=game, cwd=tmp_path)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert message in done.stderr

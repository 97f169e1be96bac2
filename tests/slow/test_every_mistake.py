"""Each wrong program is caught on a large game, shrunk, and named or given a true clue."""

import pytest
from programs import BOTTOM_ONLY, SPIRAL, STACKS, edited
from reference import stacks_answer
from runners import ScriptRunner, fault_in, judging, large_games, problem_named

from hexstack._command.problems.stacks.judging import StacksProblem

pytestmark = pytest.mark.usefixtures("quick_shrinking")
CLUES = {
    "riders-not-updated": "has a move in which a piece carries others",
    "three-not-reversed": "has a move in which a piece carries two others, lands on red",
    "stops-at-500": "It fails only on games that end after turn 500.",
    "plays-1002": "It fails only on games that would end after turn 1000.",
    "last-column-lost": "It passed every game on a board up to 11 x 11.",
}
SLOW_TO_SHRINK = {
    "misses-six",
    "plays-1001",
    "stops-at-999",
    "stops-at-500",
    "plays-1002",
    "last-column-lost",
}


@pytest.mark.parametrize("name", STACKS)
def test_stacks_mistakes_are_caught_shrunk_and_named(monkeypatch, name):
    monkeypatch.setattr(StacksProblem, "lessons", lambda _: {})  # whose games need no shrinking
    words, edit = STACKS[name]
    runner = ScriptRunner(edited("stacks_lists.py", edit))
    own_cases = large_games()
    if name == "plays-1002":  # it plays turn 1001 too, and is told so unless this game runs
        suite = problem_named("stacks").suite()
        own_cases = {game: "mine" for game in suite if suite[game].endswith("ends-on-1002")}
    report = judging("stacks", runner, 0 if name in SLOW_TO_SHRINK else 600).judge(own_cases)
    game = report.failure.case
    assert words in report.pointer.mistake.name if words else report.pointer.mistake is None
    assert fault_in("stacks", str(game).encode()) is None
    assert report.failure.expected == [stacks_answer(game.board, game.pieces)]
    assert runner.run(str(game), 9).stdout.split() != list(map(str, report.failure.expected))
    if name in CLUES:
        assert any(CLUES[name] in clue.sentence for clue in report.pointer.clues)
    if name not in SLOW_TO_SHRINK:
        assert (game.size, len(game.pieces) <= 6) == (4, True)


@pytest.mark.parametrize("name", ["plays-1001", "reverse-all"])
def test_mistakes_under_the_bottom_rule(name):
    words, edit = STACKS[name]
    runner = ScriptRunner(edited("stacks_lists.py", edit, BOTTOM_ONLY))
    assert words in judging("stacks-bottom", runner, 0).judge({}).pointer.mistake.name


@pytest.mark.parametrize(
    ("names", "smallest"),
    [
        (["open-ring"], (331,)),
        (["centre-not-counted"], (10,)),
        (["small-array"], (9920,)),
        (["repeats-dropped"], (1, 1)),
    ],
)
def test_spiral_mistakes_shrink_to_the_first_wrong_tile(names, smallest):
    runner = ScriptRunner(edited("spiral_dict.py", *(SPIRAL[name][1] for name in names)))
    report = judging("spiral", runner).judge({})
    assert report.failure.case == smallest
    if SPIRAL[names[0]][0]:
        assert all(SPIRAL[name][0] in report.pointer.mistake.name for name in names)
    elif len(smallest) == 1:
        assert "9920" in report.pointer.clues[0].sentence


def test_a_clue_is_held_to_games_that_never_end():
    """The first mistake alone would get a clue, which the missing -1 makes false."""
    each_turn = "        for i in range(k):"
    edits = [
        STACKS["reverse-all"][1],
        (each_turn, f"        print('turn', turn)\n{each_turn}"),
        ("print(play())", "if (turn := play()) > 0: print(turn)"),
    ]
    report = judging("stacks", ScriptRunner(edited("stacks_lists.py", *edits)), 0).judge({})
    assert (report.pointer.mistake, report.pointer.clues) == (None, [])

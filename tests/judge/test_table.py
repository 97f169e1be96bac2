"""What the terminal, JSON and a class's table show of one diagnosis."""

import csv
import json
from pathlib import Path

import pytest
from helpers import hexstack, written
from programs import STACKS, edited
from runners import ScriptRunner, judging, large_games, problem_named

from hexstack import stacks
from hexstack._command.cli import table
from hexstack._command.cli.follow_up import FollowUp
from hexstack._command.cli.report import Printer, summary
from hexstack._command.judge.report import NotRun, Stage
from hexstack._command.judge.verdict import Verdict

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "quick_shrinking")
TURNS_ROUND = "4 4 0 1 0 0 0 0 1 0 0 0 0 0 0 0 0 0 4 3 4 2 2 3 3 2 2 3 3 3"


def printed(name, code, replayed=None, own_cases=()):
    """The report, and the terminal's text."""
    printer, lines = Printer(problem_named(name), None if replayed else 1), []

    def announce(stage, report):
        lines.extend(map(str, printer.news(stage, report, FollowUp())))

    judge = judging(name, ScriptRunner(code), announce=announce)
    report = judge.replay({replayed: "mine"}) if replayed else judge.judge(dict(own_cases))
    announce(Stage.ALL, report)
    return report, "\n".join(lines)


def test_a_rejected_lesson_appears_nowhere_and_marks_no_move():
    edit = ("if red else", "if red or board[r][c] == 1 else")
    report, text = printed("stacks", edited("stacks_lists.py", edit))
    found = summary(problem_named("stacks"), report, 1, FollowUp())
    assert report.failure.case in problem_named("stacks").lessons()
    assert ("Check this rule" in text, "check this move" in text) == (False, False)
    assert (found["lesson"], " ".join(found["clues"])) == (None, table.finding(report))
    assert "lands on white" in table.finding(report)
    assert all(clue in text for clue in found["clues"])


def test_a_long_case_is_shown_only_if_nothing_smaller_is_found():
    code, queries = edited("spiral_dict.py", ("laid[n]", "laid[n - (n >= 37)]")), range(1, 201)
    _, text = printed("spiral", code, own_cases={tuple(queries): "mine"})
    assert (text.count("Input:"), "Input:\n1\n37\n" in text) == (1, True)
    _, text = printed("spiral", code, replayed=tuple(queries))
    assert "\n199\n200\nExpected" in text


def test_a_replay_has_one_trace_and_says_where_to_look():
    code = edited("stacks_lists.py", STACKS["turn-not-kept"][1])
    report, text = printed("stacks", code, replayed=stacks.parse(TURNS_ROUND)[0])
    turn, piece = min(report.pointer.marks)
    assert (text.count("Cells: "), text.count("The game ends on")) == (1, 1)
    assert f"did not keep it.\nStart with the move of piece {piece} in turn {turn}." in text


def test_a_case_of_the_suite_goes_by_its_number():
    report, text = printed("stacks", edited("stacks_lists.py", STACKS["plays-1001"][1]))
    name = summary(problem_named("stacks"), report, 1, FollowUp())["case"]
    assert (name[3:], f"failed case {int(name[:3])}." in text) == ("-ends-on-1001", True)
    assert "ends-on" not in text


def test_with_own_cases_a_row_keeps_its_lesson_and_a_budget_gets_a_note(monkeypatch):
    problem = problem_named("stacks")
    first = dict(list(problem.suite().items())[:26])
    monkeypatch.setattr(type(problem), "suite", lambda _: first)
    written("own/1.in", next(iter(large_games())))
    written("a.py", edited("stacks_lists.py", ("0 <= r < n", "0 <= r < n - 1")))
    options = "-d", "own", "--budget", 1, "--clues", 0, "--shrink", 0, "--csv", "a.csv", "--json"
    done = hexstack("judge", "stacks", "a.py", *options)
    (row,) = csv.DictReader(Path("a.csv").read_text(encoding="utf-8-sig").splitlines())
    assert ("1.in" in json.loads(done.stdout)["case"], "last row" in row["lesson"]) == (True, True)
    assert "--budget has no effect on a class" in done.stderr


def test_a_compile_error_is_shown_by_its_error_line():
    message = "In file included from my_error.cpp:1:\nvector.h:9: error: no match"
    assert table.finding(NotRun(Verdict.CE, message)) == "vector.h:9: error: no match"

"""Lessons: the short games that open the suite, each of which tests one more rule.

A lesson's games use no rule of a later lesson. So the first lesson that a solution fails says
which rule to check. Every answer depends on the test for the end, so that test comes early.
tools/lessons.py makes the games, and tests/judge/test_lessons.py checks them against this table.
"""

from functools import partial
from typing import NamedTuple

from hexstack._command.judge.findings import Lesson
from hexstack.stacks import Game

from .facts import facts_named
from .objection import has_objection


class Rule(NamedTuple):
    """What one lesson teaches."""

    # Any mistake in a marked move can fail the lesson, so the words describe all that it does.
    words: str
    # Facts that pick out every move that the words speak of. The lesson is tested on games with no
    # such move. If nearly every game has such a move, the facts are left out and there is no test.
    facts: str = ""


_AT_ONCE = Rule("the game ends at once when a stack reaches 4 pieces, even in the middle of a turn")
# Each topic's lessons by their keys, in the suite's order.
TOPICS = {
    "basic moves": {
        "one turn": Rule(
            "each piece moves one cell (1 is right, 2 left, 3 up, 4 down, and the row comes before "
            "the column). After each move, test for 4 pieces on one cell. The first turn is turn 1"
        ),
        "two turns": Rule("in the next turn, each piece moves on from its new cell"),
        "board": Rule(
            "the board is read row by row, and the pieces' rows and columns count from 1"
        ),
    },
    "simple endings": {
        "fifth piece": Rule(
            "4 pieces on one cell end the game, even if other pieces stand elsewhere"
        ),
        "ends in mid-turn": _AT_ONCE,
        "two stacks": Rule(
            "the game ends only when one cell holds 4 or more pieces. Stacks on different cells "
            "do not add up"
        ),
    },
    "carrying": {
        "carries one": Rule(
            "a piece that arrives goes on top of the stack. When a piece moves, the pieces above "
            "it leave the old cell too"
        ),
        "carries two": Rule(
            "when a piece carries two others, both leave the old cell too, and keep their order",
            "carries two others",
        ),
        # This lesson is only for stacks-bottom, and the three after it are only for stacks.
        "not at the bottom": Rule(
            "a carried piece leaves its old cell, and stays above its carrier. When its move "
            "comes it does nothing, because it is not at the bottom"
        ),
        "leaves one": Rule(
            "a piece keeps its own direction when it lands on another or is carried. A carried "
            "piece gets a new row and column, and on a white cell it stays above its carrier. "
            "When its move comes, only the piece below it stays on the old cell"
        ),
        "leaves two": Rule(
            "when a piece moves, the pieces that it carries keep their order. The old cell keeps "
            "all the pieces that were below it, in their order, and no others"
        ),
        "leaves and carries": Rule(
            "a piece in the middle of a stack carries the pieces above it, and the pieces below "
            "it stay",
            "stands on other pieces, carries others",
        ),
    },
    "outer rows and columns": {
        line: Rule(
            f"the {line} is inside the board, so a piece can move there",
            f"is in or enters the {line}",
        )
        for line in ("first row", "first column", "last row", "last column")
    },
    "red cells": {
        "from red": Rule(
            "a piece that leaves a red cell for a white cell changes no stack's order",
            "starts its move on a red cell",
        ),
        "onto red": Rule(
            "a red cell does not stop a piece: the piece moves onto it", "lands on red"
        ),
        "joins on red": Rule(
            "pieces that move onto a red cell go on top, and the pieces that are already there "
            "keep their order",
            "lands on red, lands on other pieces",
        ),
        "carries onto red": Rule(
            "when a piece carries others onto a red cell, the cell reverses the order of the "
            "pieces that arrive, and only of those. They all leave the old cell, and get a new "
            "row and column",
            "lands on red, carries others",
        ),
        "carries two onto red": Rule(
            "when three pieces move onto a red cell, the order of all three is reversed",
            "lands on red, carries two others",
        ),
        "bottom after red": Rule(
            "a red cell reverses the order of the pieces that arrive. A carried piece may then be "
            "at the bottom, and so makes its own moves again, in its own direction",
            "lands on red, carries others",
        ),
    },
    "turning round": {
        "edge": Rule(
            "a piece that meets the edge of the board turns round, and then moves one cell",
            "turns round",  # a mistake here is often made at blue cells too
        ),
        "blue": Rule(
            "a piece that meets a blue cell turns round, and then moves one cell",
            "turns round, meets a blue cell",
        ),
        "turns onto red": Rule(
            "a piece that has turned round can move onto a red cell", "turns round, lands on red"
        ),
        "keeps direction": Rule(
            "a piece that has turned round ends its move one cell away, and keeps its new "
            "direction from then on",
            "turns round",
        ),
        "turns and carries": Rule(
            "a piece that turns round still carries the pieces above it, and they keep their own "
            "directions",
            "turns round, carries others",
        ),
        "turns and reverses": Rule(
            "a red cell also reverses the order of pieces that arrive after turning round",
            "turns round, carries others, lands on red",
        ),
    },
    "being blocked": {
        "blocked": Rule(
            "a piece is blocked if it has a blue cell or the edge both ahead and behind. It turns "
            "round once, and stays on its cell",
            "is blocked",
        ),
        "blocked and carries": Rule(
            "a blocked piece turns round and stays. The pieces above it stay too, and keep their "
            "order and their directions",
            "is blocked, carries others",
        ),
        "was blocked": Rule(
            "a blocked piece turns round once, stays on its cell, and keeps its new direction, "
            "whether it meets a blue cell or the edge",
            "is blocked",
        ),
    },
    "starting on blue": {
        "starts on blue": Rule(
            "a piece may start on a blue cell, and moves away from it as usual",
            "starts its move on a blue cell",
        ),
        "piece on blue ahead": Rule(
            "a piece never lands on a blue cell. So if another piece stands on the blue cell "
            "ahead, do not count that one towards a stack of 4",
            "turns round",  # a piece that turns at the edge may then face a blue cell
        ),
    },
    "other endings": {
        "ends from a stack": Rule(
            "test for 4 pieces also when the moving piece leaves other pieces behind. Count the "
            "pieces on its new cell",
            "ends the game, stands on other pieces",
        ),
        "ends on red": Rule(
            "the game also ends when the stack of 4 is on a red cell", "ends the game, lands on red"
        ),
        "ends after turning": Rule(
            "the game also ends when a piece turns round, moves, and makes a stack of 4",
            "ends the game, turns round",
        ),
        "ends with five": Rule(
            "the game ends when a stack has 4 or more pieces, not only exactly 4",
            "makes a stack of 5 or more",
        ),
        "ends at once": _AT_ONCE,  # again, now that the last move may be of any kind
    },
}
TOPIC_OF = {key: topic for topic, rules in TOPICS.items() for key in rules}
RULES = {key: rule for rules in TOPICS.values() for key, rule in rules.items()}


class LessonGame(NamedTuple):
    """What the suite's file says about one game of a lesson."""

    key: str
    moves: list[tuple[int, int]]  # the turn and the piece of each move that uses the lesson's rule

    def lesson(self, game: Game, bottom_only: bool) -> Lesson:
        """What to tell a student whose solution passed every earlier game, and failed this one."""
        topics, (words, facts) = list(TOPICS), RULES[self.key]
        return Lesson(
            passed=topics[: topics.index(TOPIC_OF[self.key])],
            rule=words,
            marks=dict.fromkeys(self.moves, "check this move"),
            has_objection=partial(has_objection, game, facts_named(facts), bottom_only),
        )

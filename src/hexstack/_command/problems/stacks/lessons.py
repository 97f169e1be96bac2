"""Lessons: the short games that open the suite, each of which tests one more rule.

A lesson's games use no rule of a later lesson. So the first lesson that a solution fails says
which rule to check. tools/lessons.py finds the games, and this module has the words for them.
"""

from typing import NamedTuple

from hexstack._command.judge.findings import Lesson
from hexstack.stacks import Game

from .facts import facts_named
from .objection import has_objection

# Each topic's lessons, in the suite's order. A lesson has a key, and the rule to check. A mistake
# anywhere in a marked move can fail the lesson, so the rule's words must describe the whole move.
TOPICS = {
    "basic moves": {
        "one turn": "each piece moves one cell (1 is right, 2 left, 3 up, 4 down, and the row "
        "comes before the column). After each move, test for 4 pieces on one cell. "
        "The first turn is turn 1",
        "two turns": "in the next turn, each piece moves on from its new cell",
        "board": "the board is read row by row, and the pieces' rows and columns count from 1",
    },
    "carrying": {
        "carries one": "a piece that arrives goes on top of the stack. When a piece moves, the "
        "pieces above it leave the old cell too",
        "carries two": "when a piece moves, all the pieces above it leave the old cell too, and "
        "keep their order",
        # This lesson is only for stacks-bottom, and the three after it are only for stacks.
        "not at the bottom": "a carried piece leaves its old cell, and stays above its "
        "carrier. On its own move it does nothing, because it is not at the bottom",
        "leaves one": "a carried piece gets a new row and column, and on a white cell it stays "
        "above its carrier. On its own move it goes in its own direction, and only the piece "
        "below it stays on the old cell",
        "leaves two": "when a piece moves, the pieces that it carries keep their order. The old "
        "cell keeps all the pieces that were below it, in their order, and no others",
        "leaves and carries": "a piece in the middle of a stack carries the pieces above it, "
        "and the pieces below it stay",
    },
    "outer rows and columns": {
        "first row": "the first row is inside the board, so a piece can move there",
        "first column": "the first column is inside the board, so a piece can move there",
        "last row": "the last row is inside the board, so a piece can move there",
        "last column": "the last column is inside the board, so a piece can move there",
    },
    "red cells": {
        "from red": "a piece that leaves a red cell for a white cell reverses nothing",
        "onto red": "a red cell does not stop a piece: the piece moves onto it",
        "joins on red": "pieces that move onto a red cell go on top, and the pieces that are "
        "already there keep their order",
        "carries onto red": "on a red cell, the pieces that arrive are reversed, and only those. "
        "They all leave the old cell, and get a new row and column",
        "carries two onto red": "when three pieces move onto a red cell, all three are reversed",
        "bottom after red": "a red cell reverses only the pieces that arrive. A carried piece may "
        "then be at the bottom, and so makes its own moves again, in its own direction",
    },
    "turning round": {
        "edge": "a piece that meets the edge of the board turns round, and then moves one cell",
        "blue": "a piece that meets a blue cell turns round, and then moves one cell",
        "turns onto red": "a piece that has turned round can move onto a red cell",
        "keeps direction": "a piece that has turned round ends its move one cell away, and keeps "
        "its new direction from then on",
        "turns and carries": "a piece that turns round still carries the pieces above it, and "
        "they keep their own directions",
        "turns and reverses": "a red cell also reverses the pieces that arrive after turning round",
    },
    "being blocked": {
        "blocked": "a piece is blocked if it has a blue cell or the edge both ahead and behind. "
        "It turns round once, and stays on its cell",
        "blocked and carries": "a blocked piece turns round and stays. The pieces above it stay "
        "too, and keep their order and their directions",
        "was blocked": "a blocked piece turns round once, stays on its cell, and keeps its new "
        "direction, whether it meets a blue cell or the edge",
    },
    "starting on blue": {
        "starts on blue": "a piece may start on a blue cell, and moves away from it as usual",
    },
    "the end of the game": {
        "ends from a stack": "test for 4 pieces also when the moving piece leaves other pieces "
        "behind. Count the pieces on its new cell",
        "ends on red": "the game also ends when the stack of 4 is on a red cell",
        "ends after turning": "the game also ends when a piece turns round, moves, and makes a "
        "stack of 4",
        "ends with five": "the game ends when a stack has 4 or more pieces, not only exactly 4",
        "ends at once": "the game ends at once when a stack reaches 4 pieces, even in the middle "
        "of a turn",
    },
}
TOPIC_OF = {key: topic for topic, rules in TOPICS.items() for key in rules}
# The facts of a move that uses each rule. A rule that nearly every game uses is left out, since it
# cannot be tested against games that lack it.
_USES = {
    "carries two": "carries two others",
    "not at the bottom": "is not at the bottom",
    "leaves one": "stands on other pieces",
    "leaves two": "stands on two other pieces",
    "leaves and carries": "stands on other pieces, carries others",
    "first row": "is in or enters the first row",
    "first column": "is in or enters the first column",
    "last row": "is in or enters the last row",
    "last column": "is in or enters the last column",
    "from red": "starts its move on a red cell",
    "onto red": "lands on red",
    "joins on red": "lands on red, lands on other pieces",
    "carries onto red": "lands on red, carries others",
    "carries two onto red": "lands on red, carries two others",
    "bottom after red": "lands on red, carries others",
    "edge": "turns round, meets the edge",
    "blue": "turns round, meets a blue cell",
    "turns onto red": "turns round, lands on red",
    "turns and carries": "turns round, carries others",
    "turns and reverses": "turns round, carries others, lands on red",
    "blocked": "is blocked",
    "blocked and carries": "is blocked, carries others",
    "was blocked": "is blocked",
    "starts on blue": "starts its move on a blue cell",
    "ends from a stack": "ends the game, stands on other pieces",
    "ends on red": "ends the game, lands on red",
    "ends after turning": "ends the game, turns round",
    "ends with five": "makes a stack of 5 or more",
}


class LessonGame(NamedTuple):
    """What the suite's file says about one game of a lesson."""

    key: str
    moves: list[tuple[int, int]]  # the turn and the piece of each move that uses the lesson's rule

    def lesson(self, game: Game, bottom_only: bool) -> Lesson:
        """What to tell a student whose solution passed every earlier game, and failed this one."""
        topics, topic = list(TOPICS), TOPIC_OF[self.key]
        uses = facts_named(_USES[self.key]) if self.key in _USES else 0
        return Lesson(
            passed=topics[: topics.index(topic)],
            rule=TOPICS[topic][self.key],
            marks=dict.fromkeys(self.moves, "check this move"),
            # Every rule about a stack can also be broken by the move that carries the stack.
            facts=uses | facts_named("carries others") if topic == "carrying" else uses,
            has_objection=lambda lab, dice: has_objection(lab, dice, game, uses, bottom_only),
        )
